// Package domain is zvirt_storage_domain.
package domain

import (
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Clusters       site.Clusters
	Hosts          site.Hosts
	StorageDomains site.StorageDomains
}

// Resource is zvirt_storage_domain.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_storage_domain", Noun: "storage domain", Schema: declared, HoldsData: true,
	Status:   func(m *model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importDomain, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description, Comment, DataCenterID, HostID schema.String
	NFS, Gluster                                     schema.Value[export]
	Local                                            schema.Value[directory]
	ISCSI                                            schema.Value[iscsi]
	FC                                               schema.Value[fibreChannel]
	NFSVersion, MountOptions, State, Status          schema.String
	WarnPercent, CriticalGiB                         schema.Int
	WipeAfterDelete, ImportExisting, FormatOnDestroy schema.Bool
	MadeHere                                         schema.Bool
}

const description = "A data domain, attached to a data center. It cannot be destroyed while it holds a disk that the " +
	"same plan does not delete. Destroying it detaches it and takes it out of the engine; " +
	"the storage is erased only with `format_on_destroy`, or if the domain's creation failed and it is still empty."

var declared = lifecycle.Declare(description, func(m *model) schema.Fields {
	const remounts = " A change needs `state = \"maintenance\"`."
	const needed = " Removing the line fails the plan, unless another kind of storage is set."
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique across the engine.", schema.Required, format.LatinName(50)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(4000)),
		schema.Attr(&m.Comment, "comment", "A comment.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.DataCenterID, "datacenter_id", "The data center.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.HostID, "host_id", "The host that does the work on the storage. Without it, any host of the data center "+
			"that is up. Name a `zvirt_host` of the same manifest, so that it is made first and destroyed last.",
			schema.StateOnly, schema.UUID),
		schema.Attr(&m.NFS, "nfs", "An NFS export. Set exactly one of `nfs`, `iscsi`, `fc`, `gluster` and `local`."+needed,
			exportSchema, schema.Unmanaged, schema.Replace),
		schema.Attr(&m.Gluster, "gluster", "A Gluster volume."+needed, exportSchema, schema.Unmanaged, schema.Replace),
		schema.Attr(&m.Local, "local", "A directory of the one host of a `local` data center."+needed,
			directorySchema, schema.Unmanaged, schema.Replace),
		schema.Attr(&m.ISCSI, "iscsi", "LUNs of an iSCSI target."+needed, iscsiSchema, schema.Unmanaged),
		schema.Attr(&m.FC, "fc", "LUNs on Fibre Channel."+needed, fibreChannelSchema, schema.Unmanaged),
		schema.Attr(&m.NFSVersion, "nfs_version", "The version of NFS."+remounts, schema.Unmanaged,
			schema.OneOf("auto", "v3", "v4", "v4_0", "v4_1", "v4_2"), schema.ClearsTo("auto")),
		schema.Attr(&m.MountOptions, "mount_options", "Further options for mounting `nfs` or `gluster`."+remounts,
			schema.Unmanaged, schema.Text),
		schema.Attr(&m.State, "state", "Whether the domain is in service. `maintenance` is refused while a VM with a disk on it runs.",
			schema.Default(site.DomainActive), schema.OneOf(site.DomainActive, site.DomainMaintenance)),
		schema.Attr(&m.WarnPercent, "warning_low_space_percent", "The engine warns when less than this percentage is free.",
			schema.Inherited, schema.Between(0, 100)),
		schema.Attr(&m.CriticalGiB, "critical_space_gib", "The engine refuses new disks when fewer GiB than this are free.",
			schema.Inherited, schema.Between(0, 1<<30)),
		schema.Attr(&m.WipeAfterDelete, "wipe_after_delete", "Whether new disks are by default overwritten when deleted.",
			schema.Inherited),
		schema.Attr(&m.ImportExisting, "import_existing", "Whether creating takes back the domain that already lies on the storage. "+
			"Without it, such storage is refused. The VMs and disks on it stay unregistered.", schema.Default(false), schema.StateOnly),
		schema.Attr(&m.FormatOnDestroy, "format_on_destroy", "Whether destroying also erases the storage. "+
			"It counts only once an apply has stored it, and only if `made_here`.", schema.Default(false)),
		schema.Attr(&m.MadeHere, "made_here", "Whether this resource wrote the domain onto empty storage. "+
			"One that was imported or taken back is never erased.", schema.Computed),
		schema.Attr(&m.Status, "status", "The engine's word for it, or `tainted` if its creation failed.", schema.Computed),
	}
})

var attr = declared.Fields

// settings are the attributes that one request to the domain itself changes.
var settings = schema.FieldsOf(attr.Name, attr.Description, attr.Comment, attr.WarnPercent, attr.CriticalGiB, attr.WipeAfterDelete)

func link(direction mapping.Direction, m *model, s *site.DomainSettings) {
	mapping.Link(direction, &m.Name, &s.Name)
	mapping.LinkOr(direction, &m.Description, &s.Description, "")
	mapping.LinkOr(direction, &m.Comment, &s.Comment, "")
	mapping.Link(direction, &m.WarnPercent, &s.WarnPercent)
	mapping.Link(direction, &m.CriticalGiB, &s.CriticalGiB)
	mapping.Link(direction, &m.WipeAfterDelete, &s.WipeAfterDelete)
}

func toEngine(m model) (s site.DomainSettings) {
	link(mapping.ToEngine, &m, &s)
	return s
}
