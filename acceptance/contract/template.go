package contract

var templateClauses = []clause{
	about("template", templateLife),
	about("template in use", templateInUse),
	about("template versions", templateVersions),
}

func templateLife(s *script) {
	s.vmWithDisk("<memory>{2GiB}</memory>")
	s.post("/vms/{vm}/nics", nicBody("front", "profile", "")).gives(201)
	s.post("/templates?seal=false", templateBody("own", "<description>one</description>")).
		gives(201, "status=locked", "!creation_status").as("own")
	s.meanwhile(func() {
		const making = "Template ${TemplateName} is being created."
		s.post("/vms?clone=true", vmBody("early", "own", "")).refused(409, "Cannot add VM. "+making)
		s.delete("/templates/{own}").refused(409, "Cannot remove Template. "+making)
		s.put("/templates/{own}", "<template/>").refused(409, "Template is currently locked (temporarily).")
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM. Template is being created from this VM.")
		s.post("/templates", templateBody("second", "")).
			refused(409, "Cannot add Template. VM is locked or still running, try again once VM is in the Down state.")
	})
	s.await("/templates/{own}", "status=ok", "description=one", "memory={2GiB}", "cluster/@id={cluster}", "!vm",
		"version/version_number=1", "version/base_template/@id={own}")
	s.await("/vms/{vm}", "status=down")
	s.get("/templates/{own}?all_content=true").gives(200, "tpm_enabled=false", "console/enabled")
	s.get(`/templates?search=name="{name}-own"`).gives(200, "template/@id={own}")
	s.get("/templates/{own}/diskattachments").gives(200, "disk_attachment/interface=virtio").
		keep("copy", "disk_attachment/@id")
	s.get("/disks/{copy}").gives(200, "alias={name}-disk", "!@id={disk}")
	s.get("/templates/{own}/nics").gives(200, "nic/name=front", "nic/vnic_profile/@id={profile}")
	s.get("/templates/{own}/permissions").gives(200, "permission[role/@id={templateUser}]/user",
		"!permission[role/@id={templateUser}]/group")
	s.post("/templates", templateBody("own", "")).refused(409, "Cannot add Template. The Template"+nameInUse)

	s.put("/templates/{own}", `<template><delete_protected>true</delete_protected></template>`).gives(200)
	s.delete("/templates/{own}").refused(409, "Cannot remove Template."+protected)
	s.put("/templates/{own}", `<template><delete_protected>false</delete_protected></template>`).gives(200)
	s.delete("/templates/{own}").gives(200)
	s.meanwhile(func() {
		s.get("/templates/{own}").gives(200, "status=locked")
		s.delete("/templates/{own}").
			refused(409, "Cannot remove Template. Template {name}-own ({own}) is being removed.")
	})
	s.awaitGone("/templates/{own}")
	s.awaitGone("/disks/{copy}")
}

func templateInUse(s *script) {
	s.vmWithDisk("")
	s.template("own", "")
	s.post("/vms?clone=true", vmBody("full", "own", "")).gives(201, "status=image_locked").as("full")
	s.meanwhile(func() {
		s.delete("/templates/{own}").
			refused(409, "Cannot remove Template. This template is currently in use to create VM {name}-full.")
	})
	s.await("/vms/{full}", "status=down", "template/@id={zero}", "original_template/@id={own}")

	s.post("/vms?clone=false", vmBody("thin", "own", "")).gives(202).as("thin")
	s.await("/vms/{thin}", "status=down", "template/@id={own}")
	s.delete("/templates/{own}").
		refused(409, "Cannot delete Template. Template is being used by the following VMs: {name}-thin.")

	s.get("/vms/{thin}/diskattachments").gives(200).keep("layer", "disk_attachment/@id")
	s.made = append(s.made, s.expand("/disks/{layer}"))
	s.delete("/vms/{thin}/diskattachments/{layer}?detach_only=true").gives(200)
	s.delete("/vms/{thin}").gives(200)
	s.delete("/templates/{own}").refused(409, "Cannot remove Template. The following Disk(s) are based on it: …")
}

func templateVersions(s *script) {
	s.blankVM("vm", "")
	s.template("base", "")
	s.template("next", `<version><version_name>two</version_name><base_template id="{base}"/></version>`)
	s.get("/templates/{next}").gives(200, "name={name}-base", "version/version_number=2", "version/version_name=two")
	s.post("/templates", templateBody("x", `<version><base_template id="{next}"/></version>`)).
		refused(400, "Cannot add Template. Only the first template version can be selected as the base template.")
	s.put("/templates/{next}", `<template><name>{name}-x</name></template>`).
		refused(400, "Cannot update the name of Sub-Templates, Only the Version name can be updated.")
	s.put("/templates/{base}", `<template><name>{name}-new</name></template>`).gives(200)
	s.get(`/templates?search=name="{name}-new"`).gives(200, "template[@id={base}]", "template[@id={next}]")
	s.delete("/templates/{base}").gives(200)
	s.awaitGone("/templates/{base}")
	s.get("/templates/{next}").gives(200, "version/base_template/@id={next}")
}
