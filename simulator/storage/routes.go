package storage

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// Route adds the endpoints of this domain.
func Route(store *model.Store, r rest.Routes) {
	routeDisks(store, r)
	routeAttachments(store, r)
	routeDiskProfiles(store, r)
	routeTransfers(store, r)
}

func routeDisks(store *model.Store, r rest.Routes) {
	disks := &store.Disks
	r.Get("/disks", rest.List(disks, "disks", diskFields))
	r.Post("/disks", "add Virtual Disk", "disk", addDisk)
	r.Get("/disks/*", rest.Get(disks))
	r.Put("/disks/*", "edit Virtual Disk", "disk", rest.On(disks, model.EditDiskProperties, updateDisk))
	r.Remove("/disks/*", "remove Virtual Disk", rest.On(disks, model.DeleteDisk, removeDisk))
	r.Act("/disks/*/move", "move Virtual Disk", rest.On(disks, model.ConfigureDiskStorage, moveDisk))
	r.Act("/disks/*/copy", "copy Virtual Disk", rest.On(disks, model.ConfigureDiskStorage, copyDisk))
	r.Act("/disks/*/convert", "convert Virtual Disk", rest.On(disks, model.EditDiskProperties, convertDisk))
	r.Get("/hosts/*/storage", rest.AdminOnly(rest.On(&store.Hosts, model.Read, listHostStorage)))
	r.Act("/hosts/*/iscsilogin", "connect Storage", rest.On(&store.Hosts, model.Administer, logInToTarget))
	r.Get("/storagedomains/*/disks", rest.AdminOnly(rest.On(&store.StorageDomains, model.Read, listDisksOn)))
	r.Get("/storagedomains/*/disks/*", rest.OnChild(disks, model.Read, rest.Show))
}

func routeAttachments(store *model.Store, r rest.Routes) {
	vms := &store.VMs
	r.Get("/vms/*/diskattachments", rest.ListOf(vms, "disk_attachments", attachmentsOf))
	r.Post("/vms/*/diskattachments", "attach Virtual Disk", "disk_attachment",
		rest.OnVMCommand(store, model.ConfigureVMStorage, addAttachment))
	r.Get("/vms/*/diskattachments/*", rest.OnPart(vms, model.Read, attachmentsOf, rest.ShowPart))
	r.Put("/vms/*/diskattachments/*", "edit Virtual Disk", "disk_attachment",
		rest.NotFoundAs(fault.EntityNotFound, rest.OnPart(vms, model.ConfigureVMStorage, attachmentsOf, updateAttachment)))
	r.Remove("/vms/*/diskattachments/*", "detach Virtual Disk", rest.OnVMCommand(store, model.ConfigureVMStorage, removeAttachment))
}

func routeDiskProfiles(store *model.Store, r rest.Routes) {
	r.Get("/diskprofiles", rest.AdminOnly(rest.List(&store.DiskProfiles, "disk_profiles", nil)))
	r.Post("/diskprofiles", "add Disk Profile", "disk_profile", addDiskProfile)
	r.Get("/diskprofiles/*", rest.Get(&store.DiskProfiles))
	r.Put("/diskprofiles/*", "edit Disk Profile", "disk_profile",
		rest.On(&store.DiskProfiles, model.Administer, rest.Update(mergeDiskProfile)))
	r.Remove("/diskprofiles/*", "remove Disk Profile", rest.On(&store.DiskProfiles, model.Administer, removeDiskProfile))
	r.Get("/storagedomains/*/diskprofiles", rest.ListOf(&store.StorageDomains, "disk_profiles", profilesOf))
	r.Post("/storagedomains/*/diskprofiles", "add Disk Profile", "disk_profile", addDiskProfile)
}

func routeTransfers(store *model.Store, r rest.Routes) {
	r.Get("/imagetransfers", rest.AdminOnly(rest.List(&store.Transfers, "image_transfers", nil)))
	r.Post("/imagetransfers", "transfer Virtual Disk", "image_transfer", addTransfer)
	r.Get("/imagetransfers/*", rest.Get(&store.Transfers))
	for name, action := range map[string]func(*rest.Call, *model.Transfer) error{
		"finalize": finalizeTransfer, "cancel": cancelTransfer, "pause": pauseTransfer, "resume": resumeTransfer,
		"extend": func(*rest.Call, *model.Transfer) error { return nil },
	} {
		r.Act("/imagetransfers/*/"+name, "transfer Virtual Disk", steer(action))
	}
}
