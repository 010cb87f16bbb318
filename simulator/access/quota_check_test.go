package access

import (
	"testing"

	"terraform-provider-zvirt/simulator/core/model"
)

func TestALimitIsExceededOnlyBeyondItsGrace(t *testing.T) {
	for _, c := range []struct {
		used, limit float64
		grace       int64
		want        bool
	}{
		{10, 10, 0, false},
		{11, 10, 0, true},
		{12, 10, 20, false},
		{12.5, 10, 20, true},
		{1, 0, 20, true},
		{1e9, model.Unlimited, 0, false},
	} {
		if got := exceeds(c.used, c.limit, c.grace); got != c.want {
			t.Errorf("%v of %v with %d%% grace: got %t", c.used, c.limit, c.grace, got)
		}
	}
}
