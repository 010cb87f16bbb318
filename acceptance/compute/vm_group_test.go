package compute

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const grouped = `restart_group = "db"`

func nodes(group string, lines ...string) (manifest string) {
	for i := range 3 {
		manifest += tf.LinuxVM(fmt.Sprint("node", i), append(lines, tf.OneNIC, `wait_for_ip = "ipv4"`, `comment = "ours"`, group)...)
	}
	return manifest
}

// mostDown returns how many VMs were out of service at the worst moment.
func mostDown(history []engine.PowerEvent) (most int) {
	down := map[string]bool{}
	for _, event := range history {
		switch event.Kind {
		case engine.Shutdown, engine.HardStop:
			down[event.VMID] = true
		case engine.Up:
			delete(down, event.VMID)
		default:
		}
		most = max(most, len(down))
	}
	return most
}

func TestRestartGroupNeverHasTwoNodesDown(t *testing.T) {
	w := harness.New(t)
	w.Apply(nodes(""))
	w.Sim.SetOpTime(300 * harness.Slowdown * time.Millisecond)
	w.Forget()
	w.Apply(nodes("", `cpu_cores = 3`))
	if most := mostDown(w.Sim.PowerHistory()); most < 2 {
		t.Errorf("without a group at most %d were down, so the check below proves nothing", most)
	}
	w.Forget()
	w.Apply(nodes(grouped, `cpu_cores = 4`))
	harness.Equal(t, "most down", mostDown(w.Sim.PowerHistory()), 1)

	// The first to go cannot be started at all.
	w.Sim.SetOpTime(5 * time.Millisecond)
	w.Forget()
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*/start"}, Refuse: simulator.EngineFault(400, "No start today.")})
	w.ApplyFails(nodes(grouped, `cpu_cores = 2`)).Says("The VM is off", "another member has failed")
	broken := w.Sim.PowerHistory()[0].VMName
	other := strings.NewReplacer("0", "1", "1", "2", "2", "0").Replace(broken)
	w.Fails("apply", "-auto-approve", "-target=zvirt_vm."+other).Says(`member "` + broken + `" should be running and is down`)
	harness.Equal(t, "most down in the failed runs", mostDown(w.Sim.PowerHistory()), 1)

	w.Sim.ClearFaults()
	w.Apply(nodes(grouped, `cpu_cores = 2`))
	harness.Equal(t, "most down to the end", mostDown(w.Sim.PowerHistory()), 1)
	for _, vm := range w.Sim.VMs() {
		harness.Equal(t, vm.Name, []any{vm.Status, vm.Cores, w.Attr("zvirt_vm."+vm.Name, "comment")}, []any{"up", int64(2), "ours"})
	}
}

func TestRestartGroupWaitsForAMemberThatIsOutOfService(t *testing.T) {
	w := harness.New(t)
	w.Apply(nodes(grouped))
	w.ByHand("POST", "/vms/"+w.VM("node0").ID+"/stop", "<action/>")
	w.Forget()
	w.ApplyFails(nodes(grouped, `cpu_cores = 2`)).Says(`member "node0" should be running and is down`)
	harness.Equal(t, "power beside a crashed member", w.Sim.PowerHistory(), nil)

	w.Sim.SetGuest("node0", engine.Guest{NoAgent: true})
	w.ByHand("POST", "/vms/"+w.VM("node0").ID+"/start", "<action/>")
	w.Forget()
	w.Fails("apply", "-auto-approve", "-target=zvirt_vm.node1").Says(`member "node0" reports no address`)
	harness.Equal(t, "power beside a silent member", w.Sim.PowerHistory(), nil)

	w.Sim.SetGuest("node0", engine.Guest{})
	w.Apply(nodes(grouped, `cpu_cores = 2`))
	harness.Equal(t, "power once all are well", w.Power("node1"), harness.OneRestart)
}
