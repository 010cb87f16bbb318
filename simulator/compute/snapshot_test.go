package compute_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAFailedSnapshotLeavesItsIDToTheActiveOne(t *testing.T) {
	r := NewRig(t)
	r.SetGuest("*-bad", engine.Guest{RefusesSnapshots: true})
	for name, want := range map[string][2]string{"a-good": {"regular", "finished"}, "a-bad": {"active", "failed"}} {
		vm := r.RunningVM(name, "")
		active := r.Get(vm + "/snapshots").Get("snapshot/@id")
		reply := r.Run("POST "+vm+"/snapshots?correlation_id="+name, anySnapshot)
		r.Equal(reply.Status, 201)
		r.Shows(reply, "@id", active, "snapshot_status", "locked")
		r.Shows(r.Get(vm+"/snapshots/"+active), "snapshot_status", "ok", "snapshot_type", want[0])
		r.Shows(r.Get("/jobs?search=correlation_id%3D"+name), "job/status", want[1])
	}
	r.Logged(69)
}

func TestARawDiskIsRawAgainAfterItsLastSnapshot(t *testing.T) {
	r := NewRig(t)
	vm, disk := r.StoppedVM("a", ""), r.Create("/disks", DiskBody(IDs.Data, "raw", GiB, XML("sparse", false)))
	r.Attach(vm, disk)
	older, newer := r.Create(vm+"/snapshots", anySnapshot), r.Create(vm+"/snapshots", anySnapshot)
	r.Run("DELETE "+older, "")
	r.Shows(r.Get(disk), "format", "cow", "sparse", true)
	r.Run("DELETE "+newer, "")
	r.Shows(r.Get(disk), "format", "raw", "sparse", false)
}

func TestRestoringASnapshotDropsNewerOnes(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	older := r.Create(vm+"/snapshots", XML("snapshot/description", "older"))
	r.Shows(r.Get(older), "persist_memorystate", true, "snapshot_status", "ok")
	r.Refused(409, "not down", "POST "+older+"/restore", Action)
	r.Run("POST "+vm+"/stop", Action)
	r.Run("PUT "+vm, XML("vm", TwoCores))
	r.Create(vm+"/snapshots", XML("snapshot/description", "newer"))
	r.Run("POST "+older+"/restore", Action)
	r.Equal([]any{r.VMAt(vm).Snapshots, r.VMAt(vm).Cores}, []any{[]string{"older"}, int64(1)})
}
