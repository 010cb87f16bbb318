package engine_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
)

const stateless = "<stateless>true</stateless>"

func TestAStatelessVMStaysDownWhileItsSnapshotIsMade(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", stateless)
	r.send("POST "+vm+"/start", action)
	r.shows(r.get(vm), "status", "down")
	r.refused(409, "Related operation", "POST "+vm+"/start", action)
	r.settle()
	r.shows(r.get(vm), "status", "up")
	r.equal(r.vm(vm).Snapshots, []string{"stateless snapshot"})
	r.refused(409, "running as Stateless", "POST "+vm+"/snapshots", anySnapshot)
}

func TestAStatelessRunIsUndoneWithItsStagedSettings(t *testing.T) {
	r := newRig(t)
	vm, disk := r.running("a", stateless+guestSetup), r.disk("")
	r.attach(vm, disk)
	r.do("PUT "+vm, xml("vm/description", "new"))
	r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
	r.do("POST "+vm+"/shutdown", action)
	r.shows(r.get(vm), "description", "", "cpu/topology/cores", 1, "next_run_configuration_exists", false)
	r.shows(r.get(vm), damaged...)
	r.equal(len(r.vm(vm).Attachments), 1)
	r.equal(r.vm(vm).Snapshots, []string(nil))
	r.shows(r.get(disk), "status", "ok")
}

func TestADiskThatIsAttachedDuringTheUndoIsDeleted(t *testing.T) {
	r := newRig(t)
	vm, disk := r.running("a", stateless), r.disk("")
	r.send("POST "+vm+"/stop", action)
	r.Step()
	r.Step()
	r.send("POST "+vm+"/diskattachments", attachmentBody(disk, ""))
	r.Step()
	r.gone(disk)
	r.refused(409, "operation on a Snapshot", "POST "+vm+"/start", action)
	r.settle()
	r.do("POST "+vm+"/start", action)
	r.shows(r.get(vm), "status", "up")
}

func TestALockMakesTheNextStartDoTheUndo(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", stateless)
	r.send("POST "+vm+"/stop", action)
	// The lease's lock is taken before the undo is due, and is given up after it.
	r.Step()
	r.send("PUT "+vm, xml("vm", xml("high_availability/enabled", true), xml("lease", ref("storage_domain", ids.Data))))
	r.settle()
	r.equal(r.vm(vm).Snapshots, []string{"stateless snapshot"})

	r.do("PUT "+vm, xml("vm", xml("high_availability/enabled", false), "<lease/>"))
	r.ClearPowerHistory()
	r.do("POST "+vm+"/start", action)
	r.logged(1001)
	r.equal(r.PowerOf("a"), []engine.PowerKind(nil))
	r.equal(r.vm(vm).Snapshots, []string(nil))
}
