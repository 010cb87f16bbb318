package contract

var attachmentClauses = []clause{
	about("attachments", attachments),
	about("attachments of a running VM", attachmentsOfRunningVM),
	about("attachment that makes its disk", attachmentOfNewDisk),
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

func attachmentOfNewDisk(s *script) {
	body := func(settings string) string {
		return "<disk_attachment>" + settings + diskBody("disk", "domain", thin+"<description>mark</description>") + "</disk_attachment>"
	}
	const discard, attachment = "<pass_discard>true</pass_discard>", "/vms/{vm}/diskattachments/{disk}"
	s.guestVM("vm", "")
	s.start("vm")
	s.post("/vms/{vm}/diskattachments", body("<interface>virtio</interface>"+discard)).
		refused(400, "Cannot add Virtual Disk. Enable discard for {name}-disk is supported only by VirtIO-SCSI and IDE disk interfaces.")
	s.post("/vms/{vm}/diskattachments", body("<interface>virtio_scsi</interface><active>false</active>")).
		gives(201, "active=false").as("disk")
	s.await("/disks/{disk}", "status=ok", "description=mark")
	s.put(attachment, "<disk_attachment><uses_scsi_reservation>true</uses_scsi_reservation></disk_attachment>").gives(200)
	s.await(attachment, "uses_scsi_reservation=true")
	s.put(attachment, "<disk_attachment><active>true</active></disk_attachment>").gives(200, "active=true")

	// Nothing says that the running guest lacks this.
	s.put(attachment, "<disk_attachment>"+discard+"</disk_attachment>").gives(200)
	s.await(attachment, "pass_discard=true")
	s.get("/vms/{vm}").gives(200, "next_run_configuration_exists=false")

	s.put(attachment, "<disk_attachment><active>false</active></disk_attachment>").gives(200, "active=false")
	s.delete("/disks/{disk}").gives(200)
	s.awaitGone("/disks/{disk}")
}

// attachmentOfLUN shows a change that lands after its reply, with no status to wait on.
func attachmentOfLUN(s *script) {
	s.values["lun"] = s.site.value(lun)
	s.pickHost()
	const unit = "host_storage[@id={lun}]/logical_units/logical_unit/"
	seen := s.get("/hosts/{host}/storage?report_status=false").gives(200, unit+"size", "!"+unit+"storage_domain_id").
		keep("type", "host_storage[@id={lun}]/type")
	portal := ""
	if s.values["type"] == "iscsi" {
		seen.keep("address", unit+"address").keep("port", unit+"port").keep("target", unit+"target")
		portal = `<address>{address}</address><port>{port}</port><target>{target}</target>`
		s.post("/hosts/{host}/iscsilogin", `<action><iscsi>`+portal+`</iscsi></action>`).gives(200)
	}
	body := func(id string) string {
		return `<disk><alias>{name}</alias><lun_storage><type>{type}</type><host id="{host}"/>
			<logical_units><logical_unit id="` + id + `">` + portal + `</logical_unit></logical_units></lun_storage></disk>`
	}
	s.post("/disks", body("3600")).refused(400, "Cannot add Virtual Disk. The provided LUN is not visible by the specified host,…")
	s.post("/disks", body("{lun}")).
		gives(201, "storage_type=lun", "!status", "!provisioned_size", "!format", "!storage_domains").as("disk")
	s.blankVM("vm", "")
	s.attach("vm", "disk")
	s.correlate()
	s.put("/vms/{vm}/diskattachments/{disk}", `<disk_attachment><read_only>true</read_only></disk_attachment>`).
		gives(200, "read_only=false")
	s.awaitJobs()
	s.get("/vms/{vm}/diskattachments").gives(200, "disk_attachment/read_only=true")

	s.get("/disks?search=disk_type=lun").gives(200, "disk[@id={disk}]/lun_storage/logical_units/logical_unit/@id={lun}")
	s.delete("/vms/{vm}").gives(200)
	s.awaitGone("/disks/{disk}")
}
