package contract

var statelessClauses = []clause{
	about("stateless run", statelessRun),
	about("stateless undo", statelessUndo),
	about("stateless refusals", statelessRefusals),
}

const (
	stateless         = `<stateless>true</stateless>`
	statelessSnapshot = "snapshot[snapshot_type=stateless]"
)

var undone = []string{"snapshot/snapshot_type=active", "snapshot/snapshot_status=ok"}

func statelessRun(s *script) {
	s.vmWithDisk(stateless + cloudInit)
	s.correlate()
	s.act("/vms/{vm}/start").gives(200)
	s.meanwhile(func() {
		s.get("/vms/{vm}").gives(200, "status=down")
		s.get("/vms/{vm}/snapshots").gives(200, statelessSnapshot+"/snapshot_status=locked")
		s.get(jobs).gives(200, "job[status=started]")
		s.put("/vms/{vm}", vm("<comment>early</comment>")).refused(409, "Cannot edit VM."+related)
	})
	s.await("/vms/{vm}", "status=up")
	s.await(history, "event[code=150]", "event[code=537]", "!event[code=153]", "!event[code=32]")
	s.get("/vms/{vm}/snapshots").gives(200, statelessSnapshot+"/snapshot_status=ok").
		keep("snapshot", statelessSnapshot+"/@id")
	s.get("/vms/{vm}/snapshots/{snapshot}/disks").gives(200, "disk/@id={disk}")
	s.delete("/vms/{vm}/diskattachments/{disk}?detach_only=true").
		refused(409, "Cannot detach Virtual Disk. The disk is already configured in a snapshot. …")
	s.post("/vms/{vm}/snapshots", snapshotBody).
		refused(409, "Cannot create Snapshot. The VM is running as Stateless. …")

	// The snapshot is restored after the VM reads down, and leaves the list before that is over.
	s.powerOff("vm")
	s.await("/vms/{vm}/snapshots", "!"+statelessSnapshot)
	s.meanwhile(func() {
		s.get("/vms/{vm}/snapshots").gives(200, "snapshot/snapshot_status=locked")
		s.get("/disks/{disk}").gives(200, "status=ok")
	})
	s.await("/vms/{vm}/snapshots", undone...)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)
	s.start("vm")
}

// statelessUndo shows what becomes of changes that were made during a stateless run: all are lost, staged ones too.
func statelessUndo(s *script) {
	s.vmWithDisk(stateless + bootsWithoutDisk + "<comment>before</comment><description>before</description>")
	s.disk("late", thin)
	s.start("vm")
	s.attach("vm", "late")
	s.post("/vms/{vm}/nics", nicBody("late", "profile", "")).gives(201)
	s.put("/vms/{vm}", vm("<comment>during</comment><description>during</description>")).gives(200, "comment=during")
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)

	s.powerOff("vm")
	s.await("/vms/{vm}/snapshots", undone...)
	s.get("/vms/{vm}?follow=disk_attachments,nics").gives(200, "disk_attachments/disk_attachment/@id={disk}",
		"!nics/nic", "comment=before", "description=before", "cpu/topology/cores=1",
		"next_run_configuration_exists=false")
	s.get("/disks/{late}").gives(200, "status=ok")
}

func statelessRefusals(s *script) {
	s.blankVM("vm", stateless+bootsWithoutDisk+highlyAvailable)
	s.act("/vms/{vm}/start").
		refused(409, "Cannot run VM. Highly Available Virtual servers can not be run as stateless.")
}
