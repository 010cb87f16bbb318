package rest_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestARefusedStartLeavesAJobAndAnEvent(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Refused(409, "Up status", "POST "+vm+"/start?correlation_id=again", Action)
	r.Shows(r.Get("/jobs?search=correlation_id%3Dagain"), "job/status", "failed")
	r.Shows(r.Get("/events?search=correlation_id%3Dagain"), "event/code", 54)

	r.Refused(409, "already in use", "POST "+vm+"/nics?correlation_id=nic", XML("nic/name", "nic1"))
	r.Equal(r.Search("/jobs", "correlation_id=nic"), []string(nil))
}

func TestWhatIsMissingIsRefusedInManyForms(t *testing.T) {
	r := NewRig(t)
	vm, missing := r.StoppedVM("a", ""), "/vms/"+AbsentID
	r.Refused(404, "GetSnapshotBySnapshotId", "GET "+vm+"/snapshots/"+AbsentID, "")
	r.Refused(404, "GetSnapshotBySnapshotId", "DELETE "+missing+"/snapshots/"+AbsentID, "")
	r.Refused(400, "is not attached", "DELETE "+vm+"/diskattachments/"+AbsentID, "")
	r.Refused(400, "VM is not found", "POST "+missing+"/shutdown", Action)
	r.Refused(500, "NullPointerException", "POST "+missing+"/start", Action)
	r.Refused(500, "General command validation failure", "PUT "+vm, XML("vm", Ref("cluster", AbsentID)))
	r.Refused(404, "Could not find resource", "GET /nothing", "")
	r.Equal(len(r.Get(missing+"/snapshots").Children), 0)
}
