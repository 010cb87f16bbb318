package contract

var limitedClauses = []clause{
	about("limited user reading", limitedReading, limitedUsername),
	about("limited user's own VM", limitedOwnVM, limitedUsername),
	about("limited user and another's objects", limitedAndOthers, limitedUsername),
	about("limited user and a quota", limitedAndQuota, limitedUsername, quotaCluster),
}

const (
	mayNotRead  = "query execution failed due to insufficient permissions."
	mayNotWrite = "User is not authorized to perform this action."
)

func limitedReading(admin *script) {
	s := admin.limited()
	s.get("").gives(200, "!summary", "product_info/version/full_version")
	for _, path := range []string{
		"/tags", jobs, "/imagetransfers", "/networkfilters", "/diskprofiles", "/openstacknetworkproviders",
		"/datacenters/{dc}/qoss",
	} {
		s.get(path).refused(400, mayNotRead)
	}
	s.get("/datacenters/{dc}/quotas").gives(204)
	s.get("/datacenters").gives(200, "data_center[@id={dc}]/quota_mode")
	s.get("/clusters").gives(200, "cluster[@id={cluster}]")
	s.get("/clusters/{cluster}/networks").gives(200, "network[@id={profileNetwork}]")
	s.get("/clusters/{cluster}/affinitygroups").refused(400, mayNotRead)
	s.get("/hosts").gives(200, "host[cluster/@id={cluster}]").keep("host", "host/@id")
	s.get("/hosts/{host}/networkattachments").refused(400, mayNotRead)
	s.get("/storagedomains").gives(200, "storage_domain[@id={domain}]")
	s.get("/datacenters/{dc}/storagedomains").gives(200, "storage_domain[@id={domain}]/status=active")
	s.get("/storagedomains/{domain}/diskprofiles").gives(200, "disk_profile")
	s.get("/vnicprofiles").gives(200, "vnic_profile[@id={profile}]")
	s.get("/networks/{profileNetwork}").gives(200)
	s.get("/operatingsystems").gives(200, "operating_system[name=rhel_8x64]")
	s.get("/roles").gives(200, "role[name=UserRole]")
	s.get("/users").gives(200, "user[@id={user}]")

	// The list of a template's disks is empty, although each can be read by its id.
	admin.get("/templates/{template}/diskattachments").gives(200).keep("disk", "disk_attachment/@id")
	s.get("/templates/{template}").gives(200, "status=ok")
	s.get("/templates/{template}/diskattachments").gives(200, "!disk_attachment")
	s.get("/disks/{disk}").gives(200, "alias")
	s.get(`/disks?search=vm_names="{templateName}"&case_sensitive=true`).gives(200, "disk[@id={disk}]")
}

func limitedOwnVM(admin *script) {
	s := admin.limited()
	s.guestVM("vm", `<placement_policy><affinity>pinned</affinity></placement_policy>`)
	admin.get("/vms/{vm}").gives(200, "placement_policy/affinity=pinned")
	admin.get("/vms/{vm}/permissions").gives(200, "permission[user/@id={user}][role/@id={userVMManager}]")
	s.get("/vms/{vm}?follow=disk_attachments.disk,nics,cdroms").
		gives(200, "disk_attachments/disk_attachment/disk/alias")
	s.get("/vms/{vm}?follow=tags").givesText(500, "text/html", "")
	s.get("/vms/{vm}/tags").refused(400, mayNotRead)

	s.disk("disk", thin)
	s.attach("vm", "disk")
	s.get("/disks/{disk}?all_content=true").gives(200, "!vms")
	s.get("/vms?follow=disk_attachments").gives(200, "vm[@id={vm}]/disk_attachments/disk_attachment[@id={disk}]")

	s.correlate()
	s.start("vm")
	s.get("/vms/{vm}").gives(200, "!host", "!placement_policy")
	s.await(events, "event")
	s.get("/vms/{vm}/reporteddevices").gives(200)
	s.get("/vms/{vm}/snapshots").gives(200, "snapshot/snapshot_type=active")
	s.act("/vms/{vm}/migrate").refused(403, mayNotWrite)
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)
	s.get("/vms/{vm}?next_run=true").gives(200, "cpu/topology/cores=2")
	s.powerOff("vm")
	s.delete(detach).gives(200)
	s.delete("/disks/{disk}").gives(200)
	s.delete("/vms/{vm}").gives(200)
}

// limitedAndOthers shows that what is hidden reads as missing.
func limitedAndOthers(admin *script) {
	s := admin.limited()
	admin.blankVM("vm", "")
	admin.get("/vms/{vm}").gives(200)
	s.get("/vms/{vm}").findsNothing()
	s.get(`/vms?search=name="{name}-vm"`).gives(200, "!vm")
	s.post("/vms", vmBody("vm", "zero", "")).refused(409, "Cannot add VM. The VM"+nameInUse)
	s.post("/tags", `<tag><name>{name}</name></tag>`).refused(403, mayNotWrite)
	s.post("/networks", networkBody("dc", "")).refused(403, mayNotWrite)

	admin.post("/vms/{vm}/permissions", grant("userRole", "user", "user")).gives(201)
	s.get("/vms/{vm}").gives(200)
	s.put("/vms/{vm}", vm("<comment>mine</comment>")).refused(403, mayNotWrite)
	s.delete("/vms/{vm}").refused(403, mayNotWrite)
}

func limitedAndQuota(admin *script) {
	s := admin.limited()
	admin.enforce()
	admin.post("/vms", farVM(`<quota id="{quota}"/>`+bootsWithoutDisk)).gives(201).as("vm")
	admin.post("/vms/{vm}/permissions", grant("userVMManager", "user", "user")).gives(201)
	s.put("/vms/{vm}", vm(sockets(2))).
		refused(403, "Cannot edit VM. The user is not a consumer of the Quota assigned to the resource.")
	s.get(enforcedQuota).gives(200, "name={name}")
	admin.post(enforcedQuota+"/permissions", grant("quotaConsumer", "user", "user")).gives(201)
	s.start("vm")
}
