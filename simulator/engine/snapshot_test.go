package engine_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
)

func TestAFailedSnapshotLeavesItsIDToTheActiveOne(t *testing.T) {
	r := newRig(t)
	r.SetGuest("*-bad", engine.Guest{RefusesSnapshots: true})
	for name, want := range map[string][2]string{"a-good": {"regular", "finished"}, "a-bad": {"active", "failed"}} {
		vm := r.running(name, "")
		active := r.get(vm + "/snapshots").Get("snapshot/@id")
		reply := r.do("POST "+vm+"/snapshots?correlation_id="+name, anySnapshot)
		r.equal(reply.Status, 201)
		r.shows(reply, "@id", active, "snapshot_status", "locked")
		r.shows(r.get(vm+"/snapshots/"+active), "snapshot_status", "ok", "snapshot_type", want[0])
		r.shows(r.get("/jobs?search=correlation_id%3D"+name), "job/status", want[1])
	}
	r.logged(69)
}

func TestARawDiskIsRawAgainAfterItsLastSnapshot(t *testing.T) {
	r := newRig(t)
	vm, disk := r.stopped("a", ""), r.create("/disks", diskBody(ids.Data, "raw", gib, xml("sparse", false)))
	r.attach(vm, disk)
	older, newer := r.create(vm+"/snapshots", anySnapshot), r.create(vm+"/snapshots", anySnapshot)
	r.do("DELETE "+older, "")
	r.shows(r.get(disk), "format", "cow", "sparse", true)
	r.do("DELETE "+newer, "")
	r.shows(r.get(disk), "format", "raw", "sparse", false)
}
