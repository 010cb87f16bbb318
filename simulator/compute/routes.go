package compute

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// Route adds the endpoints of this domain.
func Route(store *model.Store, r rest.Routes) {
	routeVMs(store, r)
	routeNICs(store, r)
	routeCDROMs(store, r)
	routeSnapshots(store, r)
	routeTemplates(store, r)
	routeAffinityGroups(store, r)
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
	r.Get("/vms/*/nics/*/reporteddevices", rest.On(vms, model.Read, listDevices))
	r.Get("/vms/*/reporteddevices", rest.OrEmpty("reported_devices", rest.On(vms, model.Read, listDevices)))
}

func routeCDROMs(store *model.Store, r rest.Routes) {
	vms := &store.VMs
	r.Get("/vms/*/cdroms", rest.On(vms, model.Read, listCDROMs))
	r.Get("/vms/*/cdroms/*", onCDROM(vms, model.Read, rest.Show))
	r.Put("/vms/*/cdroms/*", "edit VM", "cdrom", onCDROM(vms, model.ChangeVMCD, changeCD))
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

func routePresets(store *model.Store, r rest.Routes) {
	r.Get("/operatingsystems", listOperatingSystems)
	r.Get("/operatingsystems/*", showOperatingSystem)
	r.Get("/instancetypes", rest.List(&store.InstanceTypes, "instance_types", nil))
	r.Get("/instancetypes/*", rest.Get(&store.InstanceTypes))
}
