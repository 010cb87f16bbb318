package contract

var copyClauses = []clause{
	about("copy of a snapshot", copyOfSnapshot, secondDomain),
	about("copies of a template's disk", copiesOfTemplateDisk, secondDomain),
}

func copyOfSnapshot(s *script) {
	s.vmWithDisk(`<memory>{2GiB}</memory>`)
	s.snapshot()
	s.get("/vms/{vm}/snapshots/{snapshot}").gives(200, "vm/memory={2GiB}")
	s.get("/vms/{vm}/snapshots/{snapshot}/disks").gives(200).keep("image", "disk/image_id")
	s.newID("chosen")
	s.post("/vms", `<vm id="{chosen}"><name>{name}-copy</name><cluster id="{cluster}"/>
		<disk_attachments><disk_attachment><disk id="{disk}"><alias>chosen</alias><image_id>{image}</image_id><format>raw</format>
		<storage_domains><storage_domain id="{domain2}"/></storage_domains></disk></disk_attachment></disk_attachments>
		<snapshots><snapshot id="{snapshot}"/></snapshots></vm>`).gives(202, "!@id={chosen}").as("copy")
	s.await("/vms/{copy}", "status=down", "memory={2GiB}", "template/@id={zero}")
	s.get("/vms/{copy}/diskattachments").gives(200).keep("copied", "disk_attachment/@id")
	s.await("/disks/{copied}", "status=ok", "alias={name}-disk_{name}-copy", "format=raw", "storage_domains/storage_domain/@id={domain2}")
}

func copiesOfTemplateDisk(s *script) {
	const domains, copy2 = "storage_domains/storage_domain", `<action><storage_domain id="{domain2}"/></action>`
	s.vmWithDisk("")
	s.template("own", "")
	s.get("/templates/{own}/diskattachments").gives(200).keep("base", "disk_attachment/@id")
	s.post("/disks/{base}/copy", copy2).gives(200)
	s.get("/disks/{base}").gives(200, domains+"[@id={domain2}]")
	s.await("/disks/{base}", "status=ok")
	s.post("/disks/{base}/copy", copy2).refused(409, "Cannot copy Virtual Disk. One of the Template Images already exists.")
	s.delete("/templates/{own}/diskattachments/{base}?storage_domain={domain}").gives(200)
	s.await("/disks/{base}", "status=ok", domains+"/@id={domain2}")
	s.delete("/templates/{own}/diskattachments/{base}?storage_domain={domain2}").
		refused(409, "Cannot remove Virtual Disk. The image is the only remaining copy of a Template disk.")
}
