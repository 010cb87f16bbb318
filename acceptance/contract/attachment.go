package contract

var attachmentClauses = []clause{
	about("attachments", attachments),
	about("attachments of a running VM", attachmentsOfRunningVM),
	about("attachment of a direct LUN", attachmentOfLUN, lun),
}

const (
	detach      = "/vms/{vm}/diskattachments/{disk}?detach_only=true"
	notAttached = "Cannot detach Virtual Disk. The specified disk is not attached to the VM ${VmName}., {name}-vm"
)

func attachments(s *script) {
	s.blankVM("vm", "")
	s.blankVM("other", "")
	s.disk("disk", thin)
	s.disk("second", thin)
	s.post("/vms/{vm}/diskattachments", `<disk_attachment><interface>virtio</interface><bootable>true</bootable>
		<disk id="{disk}"/></disk_attachment>`).
		gives(201, "@id={disk}", "active=false", "bootable=true", "read_only=false")
	s.get("/disks/{disk}?all_content=true").gives(200, "vms/vm/@id={vm}")

	const cannot = "Cannot attach Virtual Disk. "
	s.post("/vms/{vm}/diskattachments", attachmentBody("disk", "")).
		refused(409, cannot+"The disk is already attached to VM.")
	s.post("/vms/{other}/diskattachments", attachmentBody("disk", "")).
		refused(409, cannot+"The disk is not shareable and is already attached to a VM.")
	s.post("/vms/{vm}/diskattachments", attachmentBody("second", "<bootable>true</bootable>")).
		refused(409, cannot+"Disk {name}-disk in VM {name}-vm is already marked as boot.")
	s.post("/vms/{vm}/diskattachments", attachmentBody("missing", "")).
		refused(400, cannot+"The specified disk does not exist.")

	s.put("/vms/{vm}/diskattachments/{disk}", `<disk_attachment><active>true</active><read_only>true</read_only>
		</disk_attachment>`).gives(200, "active=true", "read_only=false")
	s.await("/vms/{vm}/diskattachments/{disk}", "read_only=true")
	s.delete(detach).gives(200)
	s.get("/vms/{vm}/diskattachments").gives(200, "!disk_attachment")
	s.await("/disks/{disk}", "status=ok")
	s.delete(detach).refused(400, notAttached)

	// Nothing guards a disk of a stopped VM.
	s.attach("vm", "second")
	s.delete("/disks/{second}").gives(200)
	s.await("/vms/{vm}/diskattachments", "!disk_attachment")
}

func attachmentsOfRunningVM(s *script) {
	s.guestVM("vm", `<os><type>rhel_8x64</type></os>`)
	s.disk("disk", thin)
	s.start("vm")
	s.post("/vms/{vm}/diskattachments", `<disk_attachment><interface>sata</interface><active>true</active>
		<disk id="{disk}"/></disk_attachment>`).refused(400,
		"Cannot attach Virtual Disk: The disk interface is not supported by the VM OS: "+
			"Red Hat Enterprise Linux 8.x x64.")
	s.attach("vm", "disk")
	s.get("/vms/{vm}/diskattachments").gives(200, "disk_attachment[@id={disk}]/active=true")
	s.put("/vms/{vm}/diskattachments/{disk}", `<disk_attachment><read_only>true</read_only></disk_attachment>`).
		refused(409, "Cannot edit Virtual Disk. At least one of the VMs is not down.")
	s.delete("/disks/{disk}").refused(409, "Cannot remove Virtual Disk. At least one of the VMs is not down.")
	s.put("/disks/{disk}", `<disk><provisioned_size>{2GiB}</provisioned_size></disk>`).gives(200)
	s.await("/disks/{disk}", "status=ok", "provisioned_size={2GiB}")
	s.put("/vms/{vm}/diskattachments/{disk}", `<disk_attachment><active>false</active></disk_attachment>`).
		gives(200, "active=false")
	s.delete(detach).gives(200)
}

// attachmentOfLUN shows a change that lands after its reply, with no status to wait on.
func attachmentOfLUN(s *script) {
	s.values["lun"] = s.site.value(lun)
	s.post("/disks", `<disk><alias>{name}</alias><lun_storage><type>fcp</type>
		<logical_units><logical_unit id="{lun}"/></logical_units></lun_storage></disk>`).
		gives(201, "storage_type=lun", "!status", "!provisioned_size", "!format", "!storage_domains").as("disk")
	s.blankVM("vm", "")
	s.attach("vm", "disk")
	s.correlate()
	s.put("/vms/{vm}/diskattachments/{disk}", `<disk_attachment><read_only>true</read_only></disk_attachment>`).
		gives(200, "read_only=false")
	s.awaitJobs()
	s.get("/vms/{vm}/diskattachments").gives(200, "disk_attachment/read_only=true")
}
