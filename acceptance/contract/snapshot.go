package contract

var snapshotClauses = []clause{
	about("snapshot", snapshotLife),
	about("snapshot restored", snapshotRestored),
	about("snapshot of a running VM", snapshotOfRunningVM),
	about("snapshot that the host refuses", snapshotRefusedByHost, failingSnapshot),
}

const preallocated = `<format>raw</format><sparse>false</sparse>`

func snapshotLife(s *script) {
	s.blankVM("vm", "")
	s.disk("disk", preallocated)
	s.attach("vm", "disk")
	s.get("/vms/{vm}/snapshots").gives(200, "snapshot/snapshot_type=active", "snapshot/description=Active VM").
		keep("active", "snapshot/@id")

	// The new snapshot takes over the id of the active one.
	s.correlate()
	s.post("/vms/{vm}/snapshots", snapshotBody).
		gives(201, "@id={active}", "snapshot_status=locked", "!creation_status").as("snapshot")
	s.meanwhile(func() {
		s.delete(detach).refused(409, "Cannot detach Virtual Disk. The disk is already configured in a snapshot. …")
		s.put("/disks/{disk}", "<disk/>").
			refused(409, "Cannot edit Virtual Disk. Snapshot is currently being created for VM {name}-vm.")
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM. Snapshot is currently being created for VM {name}-vm.")
	})
	s.await("/vms/{vm}/snapshots/{snapshot}", "snapshot_status=ok", "snapshot_type=regular", "description=one",
		"persist_memorystate=false", "date")
	s.awaitJobs()
	s.get("/vms/{vm}/snapshots/{snapshot}/disks").gives(200, "disk/@id={disk}")
	s.get("/disks/{disk}").gives(200, "format=cow", "sparse=true")
	s.get("/vms/{vm}/snapshots").gives(200).keep("active", "snapshot[snapshot_type=active]/@id")
	s.delete("/vms/{vm}/snapshots/{active}").
		refused(409, "Cannot remove Snapshot. The operation is only allowed for regular snapshots.")

	s.delete("/vms/{vm}/snapshots/{snapshot}").gives(200)
	s.meanwhile(func() {
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM. The VM is performing an operation on a Snapshot. …")
	})
	s.awaitGone("/vms/{vm}/snapshots/{snapshot}")
	s.delete("/vms/{vm}/snapshots/{snapshot}").refused(404, noSnapshot)
	s.await("/disks/{disk}", "status=ok", "format=raw", "sparse=false")
}

func snapshotRestored(s *script) {
	s.vmWithDisk(`<description>then</description><cpu_shares>512</cpu_shares>`)
	s.snapshot()
	s.put("/vms/{vm}", vm("<description>now</description>")).gives(200)
	for _, disk := range []string{"kept", "erased"} {
		s.disk(disk, thin)
		s.attach("vm", disk)
	}
	s.get("/disks/{kept}").gives(200).keep("keptImage", "image_id")
	s.get("/vms/{vm}/snapshots/{snapshot}/disks").gives(200).keep("image", "disk/image_id")
	s.get("/vms/{vm}/snapshots").gives(200).keep("active", "snapshot[snapshot_type=active]/@id")
	s.post("/vms/{vm}/snapshots/{snapshot}/restore", `<action><restore_memory>false</restore_memory><disks>
		<disk id="{disk}"><image_id>{image}</image_id></disk><disk id="{kept}"><image_id>{keptImage}</image_id></disk>
		</disks></action>`).gives(200)
	s.await("/vms/{vm}/snapshots", "snapshot[snapshot_type=active]", "!snapshot[@id={active}]", "!snapshot[snapshot_status=locked]")
	s.await("/vms/{vm}", "status=down", "description=then", "cpu_shares=0")
	s.awaitGone("/disks/{erased}")
	s.get("/vms/{vm}/diskattachments").gives(200, "disk_attachment[@id={disk}]", "disk_attachment[@id={kept}]")
}

func snapshotOfRunningVM(s *script) {
	s.blankVM("vm", "")
	s.disk("disk", preallocated)
	s.attach("vm", "disk")
	s.start("vm")
	s.post("/vms/{vm}/snapshots", `<snapshot><description>one</description></snapshot>`).gives(201).as("snapshot")
	s.await("/vms/{vm}/snapshots/{snapshot}", "snapshot_status=ok", "persist_memorystate=true")
	s.delete("/vms/{vm}/snapshots/{snapshot}").gives(200)
	s.awaitGone("/vms/{vm}/snapshots/{snapshot}")
	s.await("/disks/{disk}", "status=ok", "format=raw", "sparse=false")
}

// snapshotRefusedByHost shows a failure that leaves the snapshot's id in place, and ok.
func snapshotRefusedByHost(s *script) {
	s.vmWithDisk("")
	s.values["word"] = s.site.value(failingSnapshot)
	s.put("/vms/{vm}", vm("<name>{name}-{word}</name>")).gives(200)
	s.start("vm")
	s.correlate()
	s.post("/vms/{vm}/snapshots", snapshotBody).gives(201).as("snapshot")
	s.await(jobs, "job/status=failed")
	s.await("/vms/{vm}/snapshots/{snapshot}", "snapshot_status=ok", "snapshot_type=active", "description=Active VM")
	s.await(events, "event[severity=error]")
}
