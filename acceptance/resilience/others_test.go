package resilience

import (
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// attachedBeforeTheRetry refuses the next such delete with a 503, while someone attaches a disk to a VM.
func attachedBeforeTheRetry(w *harness.Workspace, deleting, vmID, diskID string) *simulator.Injection {
	return w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "DELETE", Path: deleting}, Times: 1, Refuse: simulator.Unavailable(),
		Before: func(simulator.Request) {
			w.Sim.Do("POST", "/vms/"+vmID+"/diskattachments", byhand.AttachmentXML(diskID))
		},
	})
}

func TestDiskAttachedBetweenTwoAttemptsOutlivesTheVM(t *testing.T) {
	w := harness.New(t)
	foreign := w.ByHand("POST", "/disks", byhand.DiskXML("database"))
	w.Baseline()
	given(w, tf.LinuxVM("web"))
	refused := attachedBeforeTheRetry(w, "/vms/*", w.VM("web").ID, foreign)
	w.Destroy()
	harness.Equal(t, "refusals, and the disk exists", []any{refused.Hits(), hasDisk(w, foreign)}, []any{1, true})
}

func TestDiskAttachedBetweenTwoAttemptsIsNotDeleted(t *testing.T) {
	w := harness.New(t)
	vm := byhand.VM(w, "other", engine.IDs.Linux, "")
	w.Baseline()
	given(w, tf.DataDisk("data"))
	disk := w.Disk("data").ID
	attachedBeforeTheRetry(w, "/disks/*", vm, disk)
	w.Fails("destroy", "-auto-approve").Says("attached")
	w.PlansNothing()
	w.ByHand("DELETE", "/vms/"+vm+"/diskattachments/"+disk, "")
	w.Destroy()
}

func TestFormatThatABackupChangedDuringAFailedApplyReplacesNothing(t *testing.T) {
	w := harness.New(t)
	manifest := func(format, size string) string {
		return tf.LinuxVM("web") + dataOnWeb + tf.Resource("zvirt_disk", "data",
			`alias = "data"`, `storage_domain_id = local.data`, `format = "`+format+`"`, "size = "+size+" * local.GiB")
	}
	given(w, manifest("raw", "1"))
	id, snapshots := w.Disk("data").ID, "/vms/"+w.VM("web").ID+"/snapshots"
	w.Plan(manifest("raw", "2"), "-out=saved.plan")
	snapshot := w.ByHand("POST", snapshots, backup)
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT"}, Refuse: simulator.EngineFault(400, "Internal Engine Error")})
	w.Fails("apply", "saved.plan")
	w.Sim.ClearFaults()

	w.Apply(manifest("raw", "2")).Omits("must be replaced")
	disk := w.Disk("data")
	harness.Equal(t, "disk", []any{disk.ID, disk.Format, disk.Size}, []any{id, "cow", 2 * harness.GiB})
	w.ByHand("DELETE", snapshots+"/"+snapshot, "")
	w.Apply(manifest("raw", "2"))
	w.Plan(manifest("cow", "2")).Says("zvirt_disk.data must be replaced")
}

// slowly makes the work of one request last for seconds.
func slowly(w *harness.Workspace, request func()) {
	w.Sim.SetOpTime(3 * second)
	request()
	w.Sim.SetOpTime(time.Millisecond)
}

func TestVMIsNotShutDownWhileTheSameApplyMovesItsDisk(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web")+tf.DataDisk("data")+dataOnWeb)
	// The move is long, and comes first unless the VM's update holds it back.
	w.Sim.Inject(simulator.Fault{Match: staging, Times: 1, Delay: second})
	w.Sim.Inject(simulator.Fault{
		Match:  simulator.Match{Path: "/disks/*/move"},
		Before: func(simulator.Request) { w.Sim.SetOpTime(3 * second) },
		After:  func(simulator.Request) { w.Sim.SetOpTime(time.Millisecond) },
	})
	w.Apply(tf.LinuxVM("web", twoCores) + dataOnWeb +
		tf.Resource("zvirt_disk", "data", `alias = "data"`, `storage_domain_id = local.data2`, `size = local.GiB`))
	harness.Equal(t, "domain", w.Disk("data").DomainID, engine.IDs.Data2)
	harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
}

func TestShutdownWaitsForAMoveThatSomeoneElseBegan(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web"))
	disk := byhand.Disk(w, w.VM("web").ID, "data")
	onceAfter(w, staging, func() {
		slowly(w, func() {
			w.Sim.Do("POST", "/disks/"+disk+"/move", `<action><storage_domain id="`+engine.IDs.Data2+`"/></action>`)
		})
	})
	w.Apply(tf.LinuxVM("web", twoCores))
	harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
	harness.Equal(t, "domain", w.Disk(disk).DomainID, engine.IDs.Data2)
}

func TestChangeStagedInThePortalCausesNoRestart(t *testing.T) {
	w := harness.New(t)
	ignoring := `cpu_cores = 1` + "\n" + tf.Block("lifecycle", "ignore_changes = [cpu_cores]")
	given(w, tf.LinuxVM("web", ignoring))
	w.ByHand("PUT", "/vms/"+w.VM("web").ID+"?next_run=true", "<vm><cpu><topology><cores>2</cores></topology></cpu></vm>")
	w.PlansNothing()
	w.Apply(tf.LinuxVM("web", ignoring, `description = "live"`)).Omits("will be restarted")
	harness.Equal(t, "power", w.Power("web"), nil)
	harness.Equal(t, "VM", bootOf(w, "web"), boot{Status: "up", Cores: 1, Staged: true})

	w.Apply(tf.LinuxVM("web", ignoring, `serial_console = true`)).Says("will be restarted")
	harness.Equal(t, "power after an edit of our own", w.Power("web"), harness.OneRestart)
}

func TestDestroyThatASnapshotThwartsLeavesTheVMRunning(t *testing.T) {
	w := harness.New(t)
	foreign := w.ByHand("POST", "/disks", byhand.DiskXML("database"))
	given(w, tf.LinuxVM("web", tf.Block("disk_attachment", `disk_id = "`+foreign+`"`)))
	id := w.VM("web").ID
	w.Sim.Inject(simulator.Fault{Match: shuttingDown, Times: 1, Before: func(simulator.Request) {
		w.Sim.Do("POST", "/vms/"+id+"/snapshots", backup)
	}})
	w.Fails("destroy", "-auto-approve").Says("snapshot", "running")
	w.Sim.WaitIdle()
	harness.Equal(t, "status, and the disk's VMs", []any{w.VM("web").Status, w.Disk(foreign).VMIDs}, []any{"up", []string{id}})
	w.PlansNothing()
}

func TestVMThatAPersonStopsAfterAFailedRestartStaysOff(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web"))
	w.Sim.SetGuest("web", engine.Guest{IgnoresShutdown: true})
	manifest := tf.LinuxVM("web", twoCores, `shutdown_timeout = "500ms"`)
	w.ApplyFails(manifest).Says("did not shut down")
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/stop", "<action/>")
	w.Apply(manifest)
	harness.Equal(t, "VM", bootOf(w, "web"), boot{Status: "down", Cores: 2})
}
