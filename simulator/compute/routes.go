package compute

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/storage"
)

// Route adds the endpoints of this domain.
func Route(store *model.Store, r rest.Routes) {
	routeVMs(store, r)
	routeNICs(store, r)
	routeCDROMs(store, r)
	routeFittings(store, r)
	routeSnapshots(store, r)
	routeTemplates(store, r)
	routeAffinityGroups(store, r)
	routeLabels(store, r)
	routePools(store, r)
	routePresets(store, r)
}

func routeVMs(store *model.Store, r rest.Routes) {
	vms := &store.VMs
	r.Get("/vms", rest.List(vms, "vms", vmFields))
	r.Post("/vms", "add VM", "vm", addVM)
	r.Get("/vms/*", rest.On(vms, model.Read, showVM))
	r.Put("/vms/*", "edit VM", "vm", rest.On(vms, model.EditVMProperties, updateVM))
	r.Remove("/vms/*", "remove VM", rest.On(vms, model.DeleteVM, removeVM))
	r.Act("/vms/*/start", "run VM",
		rest.IfMissing(0, vms, fault.NullPointer, rest.OnVMCommand(store, model.OperateVM, startVM)))
	r.Act("/vms/*/shutdown", "shutdown VM", rest.OnVMCommand(store, model.OperateVM, shutdownVM))
	r.Act("/vms/*/stop", "stop VM", rest.OnVMCommand(store, model.OperateVM, stopVM))
	r.Act("/vms/*/reboot", "restart VM", rest.OnVMCommand(store, model.OperateVM, rebootVM))
	r.Act("/vms/*/suspend", "hibernate VM", rest.OnVMCommand(store, model.OperateVM, suspendVM))
	r.Act("/vms/*/migrate", "migrate VM", rest.OnVMCommand(store, model.MigrateVM, migrateVM))
}

func routeNICs(store *model.Store, r rest.Routes) {
	vms := &store.VMs
	r.Get("/vms/*/nics", rest.ListOf(vms, "nics", nicsOf))
	r.Post("/vms/*/nics", "add Interface", "nic", rest.OnVMCommand(store, model.ConfigureVMNetwork, addNIC))
	r.Get("/vms/*/nics/*", rest.OnPart(vms, model.Read, nicsOf, rest.ShowPart))
	r.Put("/vms/*/nics/*", "edit Interface", "nic", rest.OnPart(vms, model.ConfigureVMNetwork, nicsOf, updateNIC))
	r.Remove("/vms/*/nics/*", "remove Interface", rest.OnPart(vms, model.ConfigureVMNetwork, nicsOf, removeNIC))
	r.Act("/vms/*/nics/*/activate", "edit Interface", rest.OnPart(vms, model.ConfigureVMNetwork, nicsOf, plugNIC("true")))
	r.Act("/vms/*/nics/*/deactivate", "edit Interface", rest.OnPart(vms, model.ConfigureVMNetwork, nicsOf, plugNIC("false")))
	const parameters, edit = "/vms/*/nics/*/networkfilterparameters", model.ConfigureVMNetwork
	r.Get(parameters, rest.OnPart(vms, model.Read, nicsOf, listFilterParameters))
	r.Post(parameters, "add filter parameter", "network_filter_parameter", rest.OnPart(vms, edit, nicsOf, addFilterParameter))
	r.Remove(parameters+"/*", "remove filter parameter", rest.OnPart(vms, edit, nicsOf, removeFilterParameter))
	r.Get("/vms/*/nics/*/reporteddevices", rest.On(vms, model.Read, listDevices))
	r.Get("/vms/*/reporteddevices", rest.OrEmpty("reported_devices", rest.On(vms, model.Read, listDevices)))
}

func routeCDROMs(store *model.Store, r rest.Routes) {
	vms := &store.VMs
	r.Get("/vms/*/cdroms", rest.On(vms, model.Read, listCDROMs))
	r.Get("/vms/*/cdroms/*", onCDROM(vms, model.Read, rest.Show))
	r.Put("/vms/*/cdroms/*", "edit VM", "cdrom", onCDROM(vms, model.ChangeVMCD, changeCD))
}

func routeFittings(store *model.Store, r rest.Routes) {
	vms, edit, consolesOf := &store.VMs, model.EditVMProperties, (*model.VM).Consoles
	r.Get("/vms/*/watchdogs", rest.ListOf(vms, "watchdogs", watchdogsOf))
	r.Get("/vms/*/watchdogs/*", rest.OnPart(vms, model.Read, watchdogsOf, rest.ShowPart))
	r.Post("/vms/*/watchdogs", "add watchdog", "watchdog", rest.On(vms, edit, addWatchdog))
	r.Put("/vms/*/watchdogs/*", "edit watchdog", "watchdog", rest.OnPart(vms, edit, watchdogsOf, updateWatchdog))
	r.Remove("/vms/*/watchdogs/*", "remove watchdog", rest.OnPart(vms, edit, watchdogsOf, removeWatchdog))
	r.Get("/vms/*/graphicsconsoles", rest.ListOf(vms, "graphics_consoles", consolesOf))
	r.Get("/vms/*/graphicsconsoles/*", rest.OnPart(vms, model.Read, consolesOf, rest.ShowPart))
	r.Post("/vms/*/graphicsconsoles", "add graphics device", "graphics_console", rest.On(vms, edit, addConsole))
	r.Remove("/vms/*/graphicsconsoles/*", "remove graphics device", rest.OnPart(vms, edit, consolesOf, removeConsole))
	r.Get("/vms/*/numanodes", rest.ListOf(vms, "vm_numa_nodes", numaNodesOf))
	r.Get("/vms/*/numanodes/*", rest.OnPart(vms, model.Read, numaNodesOf, rest.ShowPart))
	r.Post("/vms/*/numanodes", "add NUMA node", "vm_numa_node", rest.On(vms, edit, addNUMANode))
	r.Remove("/vms/*/numanodes/*", "remove NUMA node", rest.OnPart(vms, edit, numaNodesOf, removeNUMANode))
	r.Get("/vms/*/hostdevices", rest.ListOf(vms, "host_devices", hostDevicesOf))
	r.Get("/vms/*/hostdevices/*", rest.OnPart(vms, model.Read, hostDevicesOf, rest.ShowPart))
	r.Post("/vms/*/hostdevices", "add Host devices", "host_device", rest.On(vms, model.EditAdminVMProperties, addHostDevice))
	r.Remove("/vms/*/hostdevices/*", "remove Host devices", rest.OnPart(vms, model.EditAdminVMProperties, hostDevicesOf, removeHostDevice))
}

func routeSnapshots(store *model.Store, r rest.Routes) {
	vms := &store.VMs
	r.Get("/vms/*/snapshots", rest.ListOf(vms, "snapshots", snapshotsOf))
	r.Post("/vms/*/snapshots", "create Snapshot", "snapshot", rest.OnVMCommand(store, model.ManipulateVMSnapshots, addSnapshot))
	r.Get("/vms/*/snapshots/*", rest.NotFoundAs(errNoSuchSnapshot, rest.OnPart(vms, model.Read, snapshotsOf, rest.ShowPart)))
	r.Get("/vms/*/snapshots/*/disks",
		rest.NotFoundAs(errNoSuchSnapshot, rest.OnPart(vms, model.Read, snapshotsOf, listSnapshotDisks)))
	r.Remove("/vms/*/snapshots/*", "remove Snapshot",
		rest.NotFoundAs(errNoSuchSnapshot, rest.OnPart(vms, model.ManipulateVMSnapshots, snapshotsOf, removeSnapshot)))
	r.Act("/vms/*/snapshots/*/restore", "revert to Snapshot",
		rest.NotFoundAs(fault.NullPointer, rest.OnPart(vms, model.ManipulateVMSnapshots, snapshotsOf, restoreSnapshot)))
}

func routeTemplates(store *model.Store, r rest.Routes) {
	templates := &store.Templates
	r.Get("/templates", rest.List(templates, "templates", templateFields(store)))
	r.Post("/templates", "add Template", "template", addTemplate)
	r.Get("/templates/*", rest.Get(templates))
	r.Put("/templates/*", "edit Template", "template", rest.On(templates, model.EditTemplateProperties, rest.Update(mergeTemplate)))
	r.Remove("/templates/*", "remove Template", rest.On(templates, model.DeleteTemplate, removeTemplate))
	r.Get("/templates/*/cdroms", rest.On(templates, model.Read, listTemplateCDROMs))
	r.Get("/templates/*/cdroms/*", rest.On(templates, model.Read, showTemplateCDROM))
	r.Get("/templates/*/nics", rest.ListOf(templates, "nics", func(t *model.Template) []*model.NIC { return t.NICs }))
	r.Get("/templates/*/nics/*", rest.On(templates, model.Read, func(c *rest.Call, t *model.Template) error {
		return rest.ShowChild(c, t.NICs)
	}))
	r.Get("/templates/*/diskattachments",
		rest.OrEmpty("disk_attachments", rest.On(templates, model.Read, func(c *rest.Call, t *model.Template) error {
			return rest.ShowAll(c, "disk_attachments", attachmentsSeen(c, t))
		})))
	r.Get("/templates/*/diskattachments/*", rest.On(templates, model.Read, func(c *rest.Call, t *model.Template) error {
		return rest.ShowChild(c, attachmentsSeen(c, t))
	}))
	r.Remove("/templates/*/diskattachments/*", "remove Virtual Disk", rest.OnChild(&store.Disks, model.DeleteDisk, storage.RemoveCopy))
}

func routeAffinityGroups(store *model.Store, r rest.Routes) {
	groups := &store.AffinityGroups
	const path = "/clusters/*/affinitygroups"
	r.Get(path, rest.AdminOnly(rest.ListOf(&store.Clusters, "affinity_groups", store.AffinityGroupsOf)))
	r.Post(path, "add Affinity Group", "affinity_group", rest.On(&store.Clusters, model.Administer, addGroup))
	r.Get(path+"/*", rest.AdminOnly(rest.OnChild(groups, model.Read, rest.Show)))
	r.Put(path+"/*", "edit Affinity Group", "affinity_group", rest.OnChild(groups, model.Administer, rest.Update(mergeGroup)))
	r.Remove(path+"/*", "remove Affinity Group", rest.OnChild(groups, model.Administer, removeGroup))
	r.Get(path+"/*/vms", rest.NotFoundAs(fault.EntityNotFound, rest.AdminOnly(rest.OnChild(groups, model.Read, listGroupVMs))))
	r.Post(path+"/*/vms", "edit Affinity Group", "vm", rest.OnChild(groups, model.Administer, joinGroup))
	r.Remove(path+"/*/vms/*", "edit Affinity Group",
		rest.IfMissing(1, groups, errNoSuchGroup, rest.OnChild(groups, model.Administer, leaveGroup)))
}

func routeLabels(store *model.Store, r rest.Routes) {
	labels := &store.Labels
	r.Get("/affinitylabels", rest.AdminOnly(rest.List(labels, "affinity_labels", nil)))
	r.Post("/affinitylabels", "add affinity label", "affinity_label", addLabel)
	r.Get("/affinitylabels/*", rest.AdminOnly(rest.Get(labels)))
	r.Put("/affinitylabels/*", "edit affinity label", "affinity_label", rest.On(labels, model.Administer, rest.Update(mergeLabel)))
	r.Remove("/affinitylabels/*", "remove affinity label",
		rest.IfMissing(0, labels, errNoSuchLabel, rest.On(labels, model.Administer, removeLabel)))
	routeBearers(store, r, "vm", &store.VMs, func(l *model.Label) *[]*model.VM { return &l.VMs })
	routeBearers(store, r, "host", &store.Hosts, func(l *model.Label) *[]*model.Host { return &l.Hosts })
	r.Get("/vms/*/affinitylabels", rest.AdminOnly(rest.ListOf(&store.VMs, "affinity_labels", store.LabelsOf)))
}

func routePools(store *model.Store, r rest.Routes) {
	pools := &store.Pools
	r.Get("/vmpools", rest.List(pools, "vm_pools", nil))
	r.Post("/vmpools", "add VM-Pool", "vm_pool", addPool)
	r.Get("/vmpools/*", rest.Get(pools))
	r.Put("/vmpools/*", "edit VM-Pool", "vm_pool", rest.On(pools, model.Administer, updatePool))
	r.Remove("/vmpools/*", "remove VM-Pool", rest.On(pools, model.Administer, removePool))
	r.Act("/vms/*/detach", "remove VM from VM-Pool", rest.OnVMCommand(store, model.Administer, leavePool))
}

func routePresets(store *model.Store, r rest.Routes) {
	r.Get("/operatingsystems", listOperatingSystems)
	r.Get("/operatingsystems/*", showOperatingSystem)
	r.Get("/instancetypes", rest.List(&store.InstanceTypes, "instance_types", nil))
	r.Get("/instancetypes/*", rest.Get(&store.InstanceTypes))
}
