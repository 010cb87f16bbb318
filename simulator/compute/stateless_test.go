package compute_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

const stateless = "<stateless>true</stateless>"

func TestAStatelessVMStaysDownWhileItsSnapshotIsMade(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", stateless)
	r.Send("POST "+vm+"/start", Action)
	r.Shows(r.Get(vm), "status", "down")
	r.Refused(409, "Related operation", "POST "+vm+"/start", Action)
	r.Settle()
	r.Shows(r.Get(vm), "status", "up")
	r.Equal(r.VMAt(vm).Snapshots, []string{"stateless snapshot"})
	r.Refused(409, "running as Stateless", "POST "+vm+"/snapshots", anySnapshot)
}

func TestAStatelessRunIsUndoneWithItsStagedSettings(t *testing.T) {
	r := NewRig(t)
	vm, disk := r.RunningVM("a", stateless+guestSetup), r.NewDisk("")
	r.Attach(vm, disk)
	r.Run("PUT "+vm, XML("vm/description", "new"))
	r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
	r.Run("POST "+vm+"/shutdown", Action)
	r.Shows(r.Get(vm), "description", "", "cpu/topology/cores", 1, "next_run_configuration_exists", false)
	r.Shows(r.Get(vm), damaged...)
	r.Equal(len(r.VMAt(vm).Attachments), 1)
	r.Equal(r.VMAt(vm).Snapshots, []string(nil))
	r.Shows(r.Get(disk), "status", "ok")
}

func TestADiskThatIsAttachedDuringTheUndoIsDeleted(t *testing.T) {
	r := NewRig(t)
	vm, disk := r.RunningVM("a", stateless), r.NewDisk("")
	r.Send("POST "+vm+"/stop", Action)
	r.Step()
	r.Step()
	r.Send("POST "+vm+"/diskattachments", AttachmentBody(disk, ""))
	r.Step()
	r.Gone(disk)
	r.Refused(409, "operation on a Snapshot", "POST "+vm+"/start", Action)
	r.Settle()
	r.Run("POST "+vm+"/start", Action)
	r.Shows(r.Get(vm), "status", "up")
}

func TestALockMakesTheNextStartDoTheUndo(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", stateless)
	r.Send("POST "+vm+"/stop", Action)
	// The lease's lock is taken before the undo is due, and is given up after it.
	r.Step()
	r.Send("PUT "+vm, XML("vm", XML("high_availability/enabled", true), XML("lease", Ref("storage_domain", IDs.Data))))
	r.Settle()
	r.Equal(r.VMAt(vm).Snapshots, []string{"stateless snapshot"})

	r.Run("PUT "+vm, XML("vm", XML("high_availability/enabled", false), "<lease/>"))
	r.ClearPowerHistory()
	r.Run("POST "+vm+"/start", Action)
	r.Logged(1001)
	r.Equal(r.PowerOf("a"), []engine.PowerKind(nil))
	r.Equal(r.VMAt(vm).Snapshots, []string(nil))
}
