package compute

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func snapshotByHand(w *harness.Workspace, vmID, description string) {
	w.ByHand("POST", "/vms/"+vmID+"/snapshots", "<snapshot><description>"+description+"</description></snapshot>")
}

func TestRestoreTakesOnlyWhatItIsAllowedTo(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	id := byhand.RunningVM(w, "web", "<description>then</description><cpu_shares>512</cpu_shares>")
	snapshotByHand(w, id, "first")
	kept := byhand.Disk(w, id, "kept")
	byhand.Disk(w, id, "erased")
	snapshotByHand(w, id, "later")
	w.ByHand("PUT", "/vms/"+id, "<vm><description>now</description></vm>")
	restore := func(lines ...string) []string {
		w.Write(tf.Action(`"`+id+`"`, "restore", append(lines, `snapshot_description = "first"`)...))
		return tf.Invoke("restore")
	}
	const drops = "drop_later_snapshots = true"
	w.Forget()
	w.Fails(restore()...).Says(`would delete the later snapshot "later"`, drops)
	w.Fails(restore(drops, `erase_disks = ["erased"]`)...).Says(`the snapshot lacks disk "kept"`, "keep_disks or erase_disks")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/vms/*/snapshots/*/restore"}, Times: 1, LoseReply: true})
	w.Must(restore(drops, `erase_disks = ["erased"]`, `keep_disks = ["kept"]`)...).Says(`the whole of disk "erased"`, "is restored")
	vm := w.VM("web")
	harness.Equal(t, "engine", []any{vm.Status, vm.Description, vm.CPUShares, vm.Snapshots, len(w.Sim.Disks()), w.Disk(kept).VMIDs},
		[]any{"up", "then", int64(512), []string{"first"}, 2, []string{id}})
	harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
	harness.Equal(t, "restores", len(w.Sim.Matching(simulator.Match{Path: "/vms/*/snapshots/*/restore"})), 1)
}

func TestFailedRestoreLeavesTheVMRunning(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	id := byhand.RunningVM(w, "web")
	snapshotByHand(w, id, "first")
	w.Write(tf.Action(`"`+id+`"`, "restore", `snapshot_description = "first"`, `shutdown_timeout = "`+harness.Seconds(1)+`"`))

	w.Sim.SetGuest("web", engine.Guest{IgnoresShutdown: true})
	w.Fails(tf.Invoke("restore")...).Says("did not shut down", "left running")
	w.Sim.SetGuest("web", engine.Guest{})
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*/snapshots/*/restore"}, Times: 1, FailTask: true})
	w.Fails(tf.Invoke("restore")...).Says("running again, but the restore failed")
	harness.Equal(t, "status", w.VM("web").Status, "up")

	// A disk that comes while the guest shuts down is in no plan.
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*/shutdown"}, Times: 1, After: func(simulator.Request) {
		w.Sim.WaitIdle()
		byhand.Disk(w, id, "late")
	}})
	w.Fails(tf.Invoke("restore")...).Says(`the snapshot lacks disk "late"`)
	harness.Equal(t, "kept", []any{w.VM("web").Status, w.Disk("late").VMIDs}, []any{"up", []string{id}})
}

func TestKeepLastPrunesOnlyItsOwnSeries(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	id := byhand.RunningVM(w, "web")
	snapshotByHand(w, id, "nightly")
	snapshotByHand(w, id, "weekly [terraform-keep-last]")
	w.Write(tf.Action(`"`+id+`"`, "snapshot", `description = "nightly"`, "keep_last = 2"))
	w.Must(tf.Invoke("snapshot")...).Omits("Deleting")
	w.Must(tf.Invoke("snapshot")...).Omits("Deleting")
	w.Must(tf.Invoke("snapshot")...).Says("Old snapshots will be deleted", `Deleting snapshot "nightly"`)
	harness.Equal(t, "snapshots", w.VM("web").Snapshots,
		[]string{"nightly", "weekly [terraform-keep-last]", "nightly [terraform-keep-last]", "nightly [terraform-keep-last]"})
}

func TestPurgeDeletesOnlyWhatIsInTheBin(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	w.Apply(tf.LinuxVM("web", "permanently = false") + tf.DataDisk("old", "permanently = false") + tf.DataDisk("live"))
	vm, live := w.VM("web").ID, w.Disk("live").ID
	w.Apply(tf.DataDisk("live"))
	theirs := byhand.Disk(w, vm, "theirs")
	purge := func(filter string) string {
		return tf.DataDisk("live") + tf.Block(`data "zvirt_recycle_bin" "all"`, filter) + "\n" +
			tf.Block(`action "zvirt_recycle_bin_purge" "all"`,
				tf.Block("config", `ids = concat(data.zvirt_recycle_bin.all.ids, ["`+live+`"])`))
	}
	invoke := []string{"apply", "-auto-approve", "-invoke=action.zvirt_recycle_bin_purge.all"}
	w.Forget()
	w.Write(purge(`older_than = "1h"`))
	w.Must(invoke...)
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Write(purge(""))
	w.Must(invoke...).Says("Data will be destroyed", `Keeping disk "theirs"`)
	disks := w.Sim.Disks()
	harness.Equal(t, "left", []any{len(w.Sim.VMs()), len(disks), disks[0].ID, disks[1].ID}, []any{0, 2, live, theirs})
}
