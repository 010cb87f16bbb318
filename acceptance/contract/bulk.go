package contract

var bulkClauses = []clause{
	about("pages of a search", pages),
	about("parts of listed VMs", partsOfListedVMs),
	about("limited user and pages", limitedPages, limitedUsername),
}

const (
	vmPage   = "/vms?max=2&search=name={name}-*"
	diskPage = "/disks?max=2&search=alias={name}-*"
)

func pages(s *script) {
	for _, name := range []string{"a", "b", "c"} {
		s.blankVM(name, "")
		s.disk("disk"+name, thin)
	}
	s.get(vmPage).gives(200, "vm[@id={a}]", "vm[@id={b}]", "!vm[@id={c}]")
	s.get(vmPage+" page 2").gives(200, "!vm[@id={a}]", "!vm[@id={b}]", "vm[@id={c}]")
	s.get(vmPage+" page 3").gives(200, "!vm")
	s.get("/vms?max=1&search=name=*").gives(200, "vm")

	s.get(diskPage).gives(200, "disk")
	s.get(diskPage+" page 2").gives(200, "!disk")
	s.get("/disks?max=1000&search=alias={name}-*").gives(200, "disk[@id={diska}]", "disk[@id={diskb}]", "disk[@id={diskc}]")
}

// partsOfListedVMs shows that a page has what a refresh takes from a read by id.
func partsOfListedVMs(s *script) {
	s.guestVM("vm", `<initialization><host_name>listed</host_name></initialization>`)
	s.disk("disk", thin)
	s.attach("vm", "disk")
	s.post("/tags", `<tag><name>{name}</name></tag>`).gives(201).as("tag")
	s.post("/vms/{vm}/tags", `<tag id="{tag}"/>`).gives(201)
	s.start("vm")
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)
	s.get(vmPage+"&follow=disk_attachments,nics.reported_devices,tags,cdroms").gives(200,
		"vm/status=up", "vm/host/@id", "vm/placement_policy/affinity", "vm/next_run_configuration_exists=true",
		"vm/initialization/host_name=listed", "vm/original_template/@id={template}", "vm/time_zone/name",
		"vm/disk_attachments/disk_attachment[@id={disk}]/active=true", "vm/nics/nic/mac/address",
		"vm/tags/tag/@id={tag}", "vm/cdroms/cdrom", "!vm/console")
	s.get("/disks?search=id={disk} or id={missing}").gives(200, "disk/status=ok", "disk/provisioned_size", "disk/format",
		"disk/sparse", "disk/backup", "disk/disk_profile/@id", "disk/quota/@id", "disk/storage_domains/storage_domain/@id={domain}")
}

func limitedPages(admin *script) {
	s := admin.limited()
	admin.blankVM("a", "")
	for _, name := range []string{"b", "c", "d"} {
		s.blankVM(name, `<initialization><host_name>listed</host_name></initialization>`)
	}
	s.disk("disk", thin)
	s.attach("b", "disk")
	s.get(vmPage+"&follow=disk_attachments,nics.reported_devices").gives(200,
		"!vm[@id={a}]", "vm[@id={b}]/disk_attachments/disk_attachment/@id={disk}", "vm[@id={c}]/initialization/host_name=listed",
		"!vm[@id={d}]")
	s.get(vmPage+" page 2").gives(200, "!vm")
	s.get(diskPage).gives(200, "disk/@id={disk}")
	s.get("/disks?search=id={disk} or id={missing}").gives(200, "disk/@id={disk}")
}
