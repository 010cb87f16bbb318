package engine_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestStateShowsHiddenChangesAndOnlyWhereTheyAre(t *testing.T) {
	r := NewRig(t)
	fleet := r.SeedFleet(2)
	vm := "/vms/" + fleet[0].ID
	r.Equal([]any{fleet[1].Status, len(fleet[1].NICs[0].Addresses), len(fleet[1].Attachments)}, []any{"up", 2, 2})
	r.Run("PUT "+vm, XML("vm", TwoCores))
	before := r.State()
	r.Run("PUT "+vm+"?next_run=true", XML("vm/console/enabled", true))
	var changed []string
	for path, text := range r.State() {
		if text != before[path] {
			changed = append(changed, path)
		}
	}
	r.Equal(changed, []string{vm})
}
