package lifecycle

import "testing"

func TestUserThatLetsGoDuringTheLookDoesNotStay(t *testing.T) {
	for name, isGone := range map[string]bool{"it has let go": true, "it is still there after its apply": false} {
		run, given := Begin(nil), release{"vm", everything}
		a := &Apply[Meta]{approved: releases{given: true}}
		_, staying, _ := a.Staying(run, "network", func() ([]User, error) {
			if isFirst := spent.Add(run, given, true); !isFirst && isGone {
				return nil, nil
			}
			return []User{{ID: "vm"}}, nil
		})
		if (len(staying) == 0) != isGone {
			t.Errorf("%s: staying are %v", name, staying)
		}
	}
}
