package engine

// routes are keyed by method and path, with * for each id.
type routes map[string]route

func (r routes) get(path string, handle handler) { r["GET "+path] = route{handle: handle} }

func (r routes) post(path, operation, root string, handle handler) {
	r["POST "+path] = route{operation, root, handle}
}

func (r routes) act(path, operation string, handle handler) {
	r.post(path, operation, "action", handle)
}

func (r routes) put(path, operation, root string, handle handler) {
	r["PUT "+path] = route{operation, root, handle}
}

func (r routes) remove(path, operation string, handle handler) {
	r["DELETE "+path] = route{operation: operation, handle: handle}
}

func (e *Engine) api() routes {
	r := routes{}
	e.routeInventory(r)
	e.routeVMs(r)
	e.routeVMParts(r)
	e.routeStorage(r)
	e.routeTemplates(r)
	e.routeNetworks(r)
	e.routeSDN(r)
	e.routeTransfers(r)
	e.routeGrouping(r)
	e.routeQuotas(r)
	e.routeAccess(r)
	return r
}

func (e *Engine) routeInventory(r routes) {
	r.get("/", (*call).showRoot)
	r.get("/datacenters", list(&e.dataCenters, "data_centers", dataCenterFields))
	r.get("/datacenters/*", get(&e.dataCenters))
	r.put("/datacenters/*", "edit Data Center", "data_center", on(&e.dataCenters, administer, (*call).updateDataCenter))
	r.get("/datacenters/*/clusters", listOf(&e.dataCenters, "clusters", e.clustersOf))
	r.get("/datacenters/*/storagedomains", on(&e.dataCenters, read, (*call).listAttachedDomains))
	r.get("/datacenters/*/storagedomains/*", adminOnly(onChild(&e.domains, read, (*call).showAttachedDomain)))
	r.get("/clusters", list(&e.clusters, "clusters", clusterFields))
	r.get("/clusters/*", get(&e.clusters))
	r.get("/hosts", list(&e.hosts, "hosts", hostFields))
	r.get("/hosts/*", adminOnly(get(&e.hosts)))
	r.get("/storagedomains", list(&e.domains, "storage_domains", domainFields))
	r.get("/storagedomains/*", get(&e.domains))
	r.get("/operatingsystems", (*call).listOperatingSystems)
	r.get("/operatingsystems/*", (*call).showOperatingSystem)
	r.get("/cpuprofiles/*", (*call).showCPUProfile)
	r.get("/instancetypes", list(&e.instanceTypes, "instance_types", nil))
	r.get("/instancetypes/*", get(&e.instanceTypes))
	r.get("/events", (*call).listEvents)
	r.get("/events/*", func(c *call) error { return showChild(c, filter(e.events, func(e *event) bool { return c.sees(e) })) })
	r.get("/jobs", adminOnly(list(&e.jobs, "jobs", jobFields)))
	r.get("/jobs/*", get(&e.jobs))
}

func (e *Engine) routeVMs(r routes) {
	vms := &e.vms
	r.get("/vms", list(vms, "vms", vmFields))
	r.post("/vms", "add VM", "vm", (*call).addVM)
	r.get("/vms/*", on(vms, read, (*call).showVM))
	r.put("/vms/*", "edit VM", "vm", on(vms, editVMProperties, (*call).updateVM))
	r.remove("/vms/*", "remove VM", on(vms, deleteVM, (*call).removeVM))
	r.act("/vms/*/start", "run VM",
		ifMissing(0, vms, nullPointer, e.command(operateVM, (*call).startVM)))
	r.act("/vms/*/shutdown", "shutdown VM", e.command(operateVM, (*call).shutdownVM))
	r.act("/vms/*/stop", "stop VM", e.command(operateVM, (*call).stopVM))
	r.act("/vms/*/reboot", "restart VM", e.command(operateVM, (*call).rebootVM))
	r.act("/vms/*/suspend", "hibernate VM", e.command(operateVM, (*call).suspendVM))
	r.act("/vms/*/migrate", "migrate VM", e.command(migrateVM, (*call).migrateVM))
}

func (e *Engine) routeVMParts(r routes) {
	vms := &e.vms
	r.get("/vms/*/nics", listOf(vms, "nics", nicsOf))
	r.post("/vms/*/nics", "add Interface", "nic", e.command(configureVMNetwork, (*call).addNIC))
	r.get("/vms/*/nics/*", onPart(vms, read, nicsOf, showPart))
	r.put("/vms/*/nics/*", "edit Interface", "nic", onPart(vms, configureVMNetwork, nicsOf, (*call).updateNIC))
	r.remove("/vms/*/nics/*", "remove Interface", onPart(vms, configureVMNetwork, nicsOf, (*call).removeNIC))
	r.act("/vms/*/nics/*/activate", "edit Interface", onPart(vms, configureVMNetwork, nicsOf, plugNIC("true")))
	r.act("/vms/*/nics/*/deactivate", "edit Interface", onPart(vms, configureVMNetwork, nicsOf, plugNIC("false")))
	r.get("/vms/*/nics/*/reporteddevices", on(vms, read, (*call).listDevices))
	r.get("/vms/*/reporteddevices", orEmpty("reported_devices", on(vms, read, (*call).listDevices)))

	r.get("/vms/*/cdroms", on(vms, read, func(c *call, v *vm) error { return showAll(c, "cdroms", cdromsOf(v)) }))
	r.get("/vms/*/cdroms/*", onPart(vms, read, cdromsOf, showPart))
	r.put("/vms/*/cdroms/*", "edit VM", "cdrom", onPart(vms, changeVMCD, cdromsOf, (*call).changeCD))

	r.get("/vms/*/diskattachments", listOf(vms, "disk_attachments", attachmentsOf))
	r.post("/vms/*/diskattachments", "attach Virtual Disk", "disk_attachment",
		e.command(configureVMStorage, (*call).addAttachment))
	r.get("/vms/*/diskattachments/*", onPart(vms, read, attachmentsOf, showPart))
	r.put("/vms/*/diskattachments/*", "edit Virtual Disk", "disk_attachment",
		notFoundAs(entityNotFound, onPart(vms, configureVMStorage, attachmentsOf, (*call).updateAttachment)))
	r.remove("/vms/*/diskattachments/*", "detach Virtual Disk", e.command(configureVMStorage, (*call).removeAttachment))

	r.get("/vms/*/snapshots", listOf(vms, "snapshots", snapshotsOf))
	r.post("/vms/*/snapshots", "create Snapshot", "snapshot", e.command(manipulateVMSnapshots, (*call).addSnapshot))
	r.get("/vms/*/snapshots/*", notFoundAs(errNoSuchSnapshot, onPart(vms, read, snapshotsOf, showPart)))
	r.get("/vms/*/snapshots/*/disks",
		notFoundAs(errNoSuchSnapshot, onPart(vms, read, snapshotsOf, (*call).listSnapshotDisks)))
	r.remove("/vms/*/snapshots/*", "remove Snapshot",
		notFoundAs(errNoSuchSnapshot, onPart(vms, manipulateVMSnapshots, snapshotsOf, (*call).removeSnapshot)))
	r.act("/vms/*/snapshots/*/restore", "revert to Snapshot",
		notFoundAs(nullPointer, onPart(vms, manipulateVMSnapshots, snapshotsOf, (*call).restoreSnapshot)))
}

func (e *Engine) routeStorage(r routes) {
	disks := &e.disks
	r.get("/disks", list(disks, "disks", diskFields))
	r.post("/disks", "add Virtual Disk", "disk", (*call).addDisk)
	r.get("/disks/*", get(disks))
	r.put("/disks/*", "edit Virtual Disk", "disk", on(disks, editDiskProperties, (*call).updateDisk))
	r.remove("/disks/*", "remove Virtual Disk", on(disks, deleteDisk, (*call).removeDisk))
	r.act("/disks/*/move", "move Virtual Disk", on(disks, configureDiskStorage, (*call).moveDisk))
	r.act("/disks/*/copy", "copy Virtual Disk", on(disks, configureDiskStorage, (*call).copyDisk))
	r.act("/disks/*/convert", "convert Virtual Disk", on(disks, editDiskProperties, (*call).convertDisk))
	r.get("/storagedomains/*/disks", adminOnly(on(&e.domains, read, func(c *call, d *domain) error {
		return showFound(c, "disks", e.disksOn(d), nil)
	})))
	r.get("/storagedomains/*/disks/*", onChild(disks, read, show))

	r.get("/diskprofiles", adminOnly(list(&e.diskProfiles, "disk_profiles", nil)))
	r.post("/diskprofiles", "add Disk Profile", "disk_profile", (*call).addDiskProfile)
	r.get("/diskprofiles/*", get(&e.diskProfiles))
	r.put("/diskprofiles/*", "edit Disk Profile", "disk_profile", on(&e.diskProfiles, administer, update((*call).mergeDiskProfile)))
	r.remove("/diskprofiles/*", "remove Disk Profile", on(&e.diskProfiles, administer, (*call).removeDiskProfile))
	r.get("/storagedomains/*/diskprofiles", listOf(&e.domains, "disk_profiles", func(d *domain) []*diskProfile { return d.profiles }))
	r.post("/storagedomains/*/diskprofiles", "add Disk Profile", "disk_profile", (*call).addDiskProfile)

	r.get("/datacenters/*/qoss", adminOnly(listOf(&e.dataCenters, "qoss", e.qossOf)))
	r.post("/datacenters/*/qoss", "add QoS", "qos", on(&e.dataCenters, administer, (*call).addQoS))
	r.get("/datacenters/*/qoss/*", adminOnly(onChild(&e.qoss, read, show)))
	r.put("/datacenters/*/qoss/*", "edit QoS", "qos", onChild(&e.qoss, administer, update((*call).mergeLimits)))
	r.remove("/datacenters/*/qoss/*", "remove QoS", onChild(&e.qoss, administer, (*call).removeQoS))
}

func (e *Engine) routeTemplates(r routes) {
	templates := &e.templates
	r.get("/templates", list(templates, "templates", e.templateFields()))
	r.post("/templates", "add Template", "template", (*call).addTemplate)
	r.get("/templates/*", get(templates))
	r.put("/templates/*", "edit Template", "template", on(templates, editTemplateProperties, update((*call).mergeTemplate)))
	r.remove("/templates/*", "remove Template", on(templates, deleteTemplate, (*call).removeTemplate))
	r.get("/templates/*/nics", listOf(templates, "nics", func(t *template) []*nic { return t.nics }))
	r.get("/templates/*/nics/*", on(templates, read, func(c *call, t *template) error { return showChild(c, t.nics) }))
	r.get("/templates/*/diskattachments",
		orEmpty("disk_attachments", on(templates, read, func(c *call, t *template) error {
			return showAll(c, "disk_attachments", c.attachmentsSeen(t))
		})))
	r.get("/templates/*/diskattachments/*", on(templates, read, func(c *call, t *template) error {
		return showChild(c, c.attachmentsSeen(t))
	}))
}

func (e *Engine) routeTransfers(r routes) {
	r.get("/imagetransfers", adminOnly(list(&e.transfers, "image_transfers", nil)))
	r.post("/imagetransfers", "transfer Virtual Disk", "image_transfer", (*call).addTransfer)
	r.get("/imagetransfers/*", get(&e.transfers))
	for name, action := range map[string]func(*call, *transfer) error{
		"finalize": (*call).finalizeTransfer, "cancel": (*call).cancelTransfer, "pause": (*call).pauseTransfer, "resume": (*call).resumeTransfer,
		"extend": func(*call, *transfer) error { return nil },
	} {
		r.act("/imagetransfers/*/"+name, "transfer Virtual Disk", steer(action))
	}
}

func (e *Engine) routeGrouping(r routes) {
	tags, groups := &e.tags, &e.affinityGroups
	r.get("/tags", adminOnly(list(tags, "tags", nil)))
	r.post("/tags", "add Tag", "tag", (*call).addTag)
	r.get("/tags/*", adminOnly(get(tags)))
	r.put("/tags/*", "edit Tag", "tag", adminOnly(on(tags, tagManagement, update((*call).mergeTag))))
	r.remove("/tags/*", "remove Tag", adminOnly(on(tags, tagManagement, (*call).removeTag)))
	r.get("/vms/*/tags", orEmpty("tags", adminOnly(on(&e.vms, read, (*call).listAssignedTags))))
	r.post("/vms/*/tags", "add Tag", "tag", adminOnly(on(&e.vms, tagManagement, (*call).assignTag)))
	r.get("/vms/*/tags/*", adminOnly(onPart(&e.vms, read, tagsOf, showPart)))
	r.remove("/vms/*/tags/*", "remove Tag", adminOnly(onPart(&e.vms, tagManagement, tagsOf, (*call).unassignTag)))

	const path = "/clusters/*/affinitygroups"
	r.get(path, adminOnly(listOf(&e.clusters, "affinity_groups", e.groupsOf)))
	r.post(path, "add Affinity Group", "affinity_group", on(&e.clusters, administer, (*call).addGroup))
	r.get(path+"/*", adminOnly(onChild(groups, read, show)))
	r.put(path+"/*", "edit Affinity Group", "affinity_group", onChild(groups, administer, update((*call).mergeGroup)))
	r.remove(path+"/*", "remove Affinity Group", onChild(groups, administer, (*call).removeGroup))
	r.get(path+"/*/vms", notFoundAs(entityNotFound, adminOnly(onChild(groups, read, (*call).listGroupVMs))))
	r.post(path+"/*/vms", "edit Affinity Group", "vm", onChild(groups, administer, (*call).joinGroup))
	r.remove(path+"/*/vms/*", "edit Affinity Group",
		ifMissing(1, groups, errNoSuchGroup, onChild(groups, administer, (*call).leaveGroup)))
}
