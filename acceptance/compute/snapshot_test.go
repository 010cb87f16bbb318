package compute

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func TestSnapshotsOfOneVMTakeTurns(t *testing.T) {
	w := harness.New(t)
	snapshot := func(name, vm, description string, lines ...string) string {
		return tf.Resource("zvirt_snapshot", name,
			append(lines, fmt.Sprintf("vm_id = zvirt_vm.%s.id\ndescription = %q", vm, description))...)
	}
	others := tf.LinuxVM("web") + tf.LinuxVM("off", `power_state = "down"`) +
		snapshot("live", "web", "with memory", `persist_memorystate = true`) +
		snapshot("cold", "off", "no memory to save", `persist_memorystate = true`)
	w.Apply(others + snapshot("plain", "web", "до обновления <1/2> & co"))
	for name, memory := range map[string]string{"live": "true", "plain": "false"} {
		stored := w.Sim.Do("GET", "/vms/"+w.VM("web").ID+"/snapshots/"+w.ID("zvirt_snapshot."+name), "")
		harness.Equal(t, name, []string{stored.Get("persist_memorystate"), stored.Get("snapshot_status")}, []string{memory, "ok"})
	}
	for _, request := range w.Sim.Requests() {
		if request.Status == 409 {
			t.Errorf("%s met a lock", request)
		}
	}
	w.Plan(others + snapshot("plain", "web", "edited")).Says("A point in time will be lost")

	id := w.ID("zvirt_snapshot.plain")
	w.Must("state", "rm", "zvirt_snapshot.plain")
	w.Apply(others + snapshot("plain", "web", "до обновления <1/2> & co") +
		tf.Import("zvirt_snapshot.plain", w.VM("web").ID+"/до обновления <1/2> & co"))
	harness.Equal(t, "imported", w.ID("zvirt_snapshot.plain"), id)
	w.Apply(others)
	harness.Equal(t, "left", []any{w.VM("web").Snapshots, w.Power("web")}, []any{[]string{"with memory"}, []engine.PowerKind{engine.Start}})
	w.Destroy()
}
