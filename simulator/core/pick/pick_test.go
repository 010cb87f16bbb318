package pick

import (
	"slices"
	"testing"
)

func TestSelectionsKeepOrderAndLeaveTheirInput(t *testing.T) {
	items := []int{3, 2, 3, 4, 2}
	even := func(n int) bool { return n%2 == 0 }
	for name, c := range map[string]struct{ got, want []int }{
		"First":         {[]int{First(items, even)}, []int{2}},
		"First of none": {[]int{First([]int{1}, even)}, []int{0}},
		"All":           {All(items, even), []int{2, 4, 2}},
		"Distinct":      {Distinct(items), []int{3, 2, 4}},
		"Without":       {Without(items, 3), []int{2, 4, 2}},
		"the input":     {items, []int{3, 2, 3, 4, 2}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
