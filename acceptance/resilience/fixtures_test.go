package resilience

import (
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

const (
	twoCores = `cpu_cores = 2`
	second   = harness.Slowdown * time.Second
	backup   = "<snapshot><description>backup</description><persist_memorystate>false</persist_memorystate></snapshot>"
)

var (
	creatingVM   = simulator.Match{Method: "POST", Path: "/vms"}
	creatingDisk = simulator.Match{Method: "POST", Path: "/disks"}
	shuttingDown = simulator.Match{Method: "POST", Path: "/vms/*/shutdown"}
	staging      = simulator.Match{Method: "PUT", Path: "/vms/*", Func: func(r simulator.Request) bool { return r.Query.Has("next_run") }}
)

// dataOnWeb attaches the disk data to the VM web.
var dataOnWeb = tf.Resource("zvirt_disk_attachment", "data", "vm_id = zvirt_vm.web.id", "disk_id = zvirt_disk.data.id")

func provider(lines ...string) string { return tf.Block(`provider "zvirt"`, lines...) + "\n" }

// given applies a manifest that only sets the scene, and forgets what that took.
func given(w *harness.Workspace, manifest string) {
	w.Write(manifest)
	w.Must("apply", "-auto-approve")
	w.Forget()
}

// onceAfter runs act when the engine has executed the next such request, before it replies.
func onceAfter(w *harness.Workspace, request simulator.Match, act func()) *simulator.Injection {
	return w.Sim.Inject(simulator.Fault{Match: request, Times: 1, After: func(simulator.Request) { act() }})
}

// boot is how a VM stands after a change to its cores.
type boot struct {
	Status string
	Cores  int64
	Staged bool
}

var upWithTwoCores = boot{Status: "up", Cores: 2}

func bootOf(w *harness.Workspace, name string) boot {
	w.Sim.WaitIdle()
	vm := w.VM(name)
	return boot{vm.Status, vm.Cores, vm.NextRun != nil}
}

func hasDisk(w *harness.Workspace, id string) bool {
	w.Sim.WaitIdle()
	_, found := w.Sim.Disk(id)
	return found
}
