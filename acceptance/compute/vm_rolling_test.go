package compute

import (
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

// ofWindows makes each of some nodes a replacement.
func ofWindows(manifest string) string {
	return strings.ReplaceAll(manifest, "local.linux", "local.windows")
}

// mostMissing is mostDown for VMs that are replaced, and so keep only their names.
func mostMissing(w *harness.Workspace) int {
	history := w.Sim.PowerHistory()
	for i := range history {
		history[i].VMID = history[i].VMName
	}
	return mostDown(history)
}

func TestRestartGroupRollsReplacements(t *testing.T) {
	w := harness.New(t)
	w.Apply(nodes(""))
	w.Sim.SetOpTime(100 * harness.Slowdown * time.Millisecond)
	w.Forget()
	w.Apply(ofWindows(nodes("")))
	if most := mostMissing(w); most < 2 {
		t.Errorf("without a group at most %d were down, so the check below proves nothing", most)
	}
	w.Sim.SetOpTime(20 * harness.Slowdown * time.Millisecond)
	w.Forget()
	w.Apply(nodes(grouped)).Says("Members are replaced one at a time", "3 added, 0 changed, 3 destroyed")
	harness.Equal(t, "most down", mostMissing(w), 1)

	// The first successor cannot be made. The next apply makes it before it destroys another.
	w.Forget()
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/vms"}, Refuse: simulator.EngineFault(400, "No VM today.")})
	w.ApplyFails(ofWindows(nodes(grouped))).Says("another member has failed")
	harness.Equal(t, "VMs after the failure", len(w.Sim.VMs()), 2)
	w.Sim.ClearFaults()
	w.Apply(ofWindows(nodes(grouped)))
	harness.Equal(t, "most down to the end", mostMissing(w), 1)
}

func TestRollingStopsWhereTheCLIWaitsForAnotherMember(t *testing.T) {
	w := harness.New(t)
	chained := tf.LinuxVM("a", grouped) + tf.LinuxVM("b", grouped, "depends_on = [zvirt_vm.a]")
	w.Apply(chained)
	w.Forget()
	w.ApplyFails(ofWindows(chained)).Says("none of them may depend on another", "has not begun to make a missing member")
	harness.Equal(t, "power of the one that waited", w.Power("a"), nil)
	w.Apply(ofWindows(tf.LinuxVM("a", grouped) + tf.LinuxVM("b", grouped)))
	harness.Equal(t, "most down", mostMissing(w), 1)
}

func TestGroupIsNotDestroyedAheadOfItsTemplate(t *testing.T) {
	w := harness.New(t)
	manifest := func(group string) string {
		return tf.LinuxVM("builder", `power_state = "down"`) + `
			resource "zvirt_template" "gold" {
				name  = "gold"
				vm_id = zvirt_vm.builder.id
			}
		` + strings.ReplaceAll(nodes(group), "local.linux", "zvirt_template.gold.id")
	}
	w.Apply(manifest(grouped))
	w.PlanFails(manifest(grouped), "-replace=zvirt_template.gold").Says("cannot be replaced in turn")
	w.Plan(manifest(""), "-replace=zvirt_template.gold").Says("4 to destroy")
}
