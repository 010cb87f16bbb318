package contract

var protocolClauses = []clause{
	about("malformed requests", malformedRequests),
	about("missing objects", missingObjects),
	about("parts of missing objects", partsOfMissingObjects),
	about("search", search),
}

func malformedRequests(s *script) {
	s.post("/tags", `<tag><name>{name}</tag>`).gives(400, "reason=Request syntactically incorrect.")
	s.post("/tags", `<tag/>`).refused(400, "Parameter 'tag.name' is mandatory but was not provided.")
	s.get("/nosuchcollection").givesText(404, "", "Could not find resource")
	s.get("/vms/not-an-id").findsNothing()

	s.blankVM("vm", "")
	s.get("/vms/{vm}?follow=host").givesText(500, "text/html", "")
	s.get("/vms/{vm}?follow=no_such_link").givesText(500, "text/html", "")
	s.put("/vms/{vm}", `<vm><type>no_such_type</type></vm>`).gives(400, "reason=Invalid value")
	s.put("/vms/{vm}", `<vm id="{missing}"/>`).refused(409, "Attempt to set immutable field: id")
}

func missingObjects(s *script) {
	for _, kind := range []struct{ collection, body string }{
		{"/vms", "<vm/>"}, {"/disks", "<disk/>"}, {"/templates", "<template/>"}, {"/tags", "<tag/>"},
		{"/networks", "<network/>"}, {"/vnicprofiles", "<vnic_profile/>"}, {"/diskprofiles", "<disk_profile/>"},
		{"/datacenters/{dc}/qoss", "<qos/>"}, {"/datacenters/{dc}/quotas", "<quota/>"},
		{"/clusters/{cluster}/affinitygroups", "<affinity_group/>"}, {"/clusters/{cluster}/networks", "<network/>"},
	} {
		s.get(kind.collection + "/{missing}").findsNothing()
		s.put(kind.collection+"/{missing}", kind.body).findsNothing()
		s.delete(kind.collection + "/{missing}").findsNothing()
	}
	s.get("/permissions/{missing}").findsNothing()
	s.delete("/permissions/{missing}").findsNothing()
	s.get("/imagetransfers/{missing}").findsNothing()
	s.get("/clusters/{missing}").findsNothing()
	s.get("/storagedomains/{missing}").findsNothing()

	s.blankVM("vm", "")
	s.get("/vms/{vm}/nics/{missing}").findsNothing()
	s.put("/vms/{vm}/nics/{missing}", "<nic/>").findsNothing()
	s.delete("/vms/{vm}/nics/{missing}").findsNothing()
	s.delete("/vms/{vm}/tags/{missing}").findsNothing()
	s.put("/vms/{vm}/diskattachments/{missing}", "<disk_attachment/>").refused(404, noEntity)
	s.delete("/vms/{vm}/diskattachments/{missing}?detach_only=true").refused(400, notAttached)
	s.get("/vms/{vm}/snapshots/{missing}").refused(404, noSnapshot)
	s.get("/vms/{vm}/snapshots/{missing}/disks").refused(404, noSnapshot)
	s.delete("/vms/{vm}/snapshots/{missing}").refused(404, noSnapshot)
}

const (
	noEntity   = "Entity not found: {missing}"
	noSnapshot = "Entity not found: GetSnapshotBySnapshotId: snapshot id=…"
)

// partsOfMissingObjects has the many ways of saying that a parent is gone.
func partsOfMissingObjects(s *script) {
	s.get("/vms/{missing}/snapshots").gives(200, "!snapshot")
	s.get("/vms/{missing}/tags").gives(200, "!tag")
	s.get("/vms/{missing}/nics").gives(200, "!nic")
	s.get("/vms/{missing}/diskattachments").gives(200, "!disk_attachment")
	s.get("/templates/{missing}/diskattachments").gives(200, "!disk_attachment")
	s.get("/vms/{missing}/snapshots/{missing}").refused(404, noSnapshot)
	s.get("/vms/{missing}/cdroms").findsNothing()
	s.get("/vms/{missing}?next_run=true").findsNothing()
	s.get("/vms/{missing}/permissions").gives(200)
	s.get("/networks/{missing}/vnicprofiles").gives(200, "!vnic_profile")
	s.get("/storagedomains/{missing}/diskprofiles").gives(200, "!disk_profile")
	s.get("/clusters/{missing}/affinitygroups").gives(200, "!affinity_group")
	s.get("/clusters/{cluster}/affinitygroups/{missing}/vms").refused(404, noEntity)
	s.delete("/clusters/{cluster}/affinitygroups/{missing}/vms/{missing}").
		refused(400, "Cannot edit Affinity Group. No matching Affinity Group.")
	s.get("/datacenters/{dc}/quotas/{missing}/quotaclusterlimits").refused(404, noEntity)
	s.get("/datacenters/{dc}/quotas/{missing}/quotastoragelimits").refused(404, noEntity)

	s.act("/vms/{missing}/start").refused(500, "java.lang.NullPointerException")
	s.act("/vms/{missing}/shutdown").refused(400, "Cannot shutdown VM. VM is not found.")
	s.act("/vms/{missing}/stop").refused(400, "Cannot stop VM. VM is not found.")
	s.act("/vms/{missing}/reboot").refused(400, "Cannot restart VM. VM is not found.")
	s.act("/vms/{missing}/migrate").refused(400, "Cannot migrate VM. VM is not found.")
	s.post("/vms/{missing}/snapshots", snapshotBody).refused(400, "Cannot create Snapshot. VM is not found.")
	s.post("/vms/{missing}/nics", `<nic><name>nic1</name></nic>`).refused(400, "Cannot add Interface. VM is not found.")
	s.delete("/vms/{missing}/nics/{missing}").findsNothing()
	s.delete("/vms/{missing}/tags/{missing}").findsNothing()
	s.post("/disks/{missing}/move", `<action><storage_domain id="{domain}"/></action>`).findsNothing()

	s.disk("disk", thin)
	s.post("/vms/{missing}/diskattachments", attachmentBody("disk", "")).
		refused(400, "Cannot attach Virtual Disk. VM is not found.")
	s.delete("/vms/{missing}/diskattachments/{disk}?detach_only=true").
		refused(400, "Cannot detach Virtual Disk. VM is not found.")
}

func search(s *script) {
	s.blankVM("a", `<comment>before {name} after</comment>`)
	s.blankVM("B", "")
	s.get(`/vms?search=name="{name}-a"`).gives(200, "vm/@id={a}")
	s.get(`/vms?search=name="{name}-b"`).gives(200, "vm/@id={B}")
	s.get(`/vms?search=name="{name}-b"&case_sensitive=true`).gives(200, "!vm")
	s.get(`/vms?search=name="{name}"`).gives(200, "!vm")
	s.get("/vms?search=name=*{name}-*").gives(200, "vm[@id={a}]", "vm[@id={B}]")
	s.get("/vms?search=comment=*{name}*").gives(200, "vm/@id={a}")
	s.get("/vms?search=id={missing} or id={a}").gives(200, "vm/@id={a}")
	s.get("/vms?search=nosuchfield={name}-a").gives(200, "!vm")
	s.get("/vms").gives(200, "vm[@id={a}]/status=down", "!vm[@id={a}]/disk_attachments")
	s.get("/vms?search=name=*{name}-*&follow=disk_attachments.disk").gives(200, "vm[@id={a}]/disk_attachments")

	s.disk("disk", thin)
	s.get(`/disks?search=alias="{name}-disk"`).gives(200, "disk/@id={disk}")
	s.get("/disks?search=alias=*{name}-*").gives(200, "disk/@id={disk}")
	s.get("/disks?search=id={disk} or id={missing}").gives(200, "disk/@id={disk}")
	s.get("/disks").gives(200, "disk[@id={disk}]/content_type=data")
}
