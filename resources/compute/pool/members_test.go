package pool

import "testing"

func TestForceTakesAHeldVMButNeverOneThatIsKept(t *testing.T) {
	for name, c := range map[string]struct {
		member
		goes, goesByForce bool
	}{
		"free": {member{}, true, true},
		"held": {member{isTaken: true}, false, true},
		"kept": {member{kept: "is delete-protected"}, false, false},
	} {
		if goes, byForce := c.mayGo(false) == nil, c.mayGo(true) == nil; goes != c.goes || byForce != c.goesByForce {
			t.Errorf("%s: it goes: %t, and by force: %t", name, goes, byForce)
		}
	}
}
