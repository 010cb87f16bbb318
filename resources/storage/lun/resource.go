// Package lun is zvirt_lun.
package lun

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Disks     storage.Disks
	LUNs      storage.LUNs
	Hosts     site.Hosts
	VMs       compute.VMs
	Snapshots compute.Snapshots
}

// Resource is zvirt_lun.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_lun", Noun: "LUN", Schema: declared, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importLUN, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Alias, Description, SGIO schema.String
	HostID, LUNID            schema.String
	ISCSI                    schema.Value[Target]
	Shareable                schema.Bool
	Size                     schema.Int
}

// Target is the iscsi attribute.
type Target struct {
	Address, Name schema.String
	Port          schema.Int
}

var targetSchema = schema.Declare("", func(t *Target) schema.Fields {
	return schema.Fields{
		schema.Attr(&t.Address, "address", "The portal's address or host name.", schema.Required,
			schema.Matches(`[\w.:-]{1,255}`, "must be an address or a host name")),
		schema.Attr(&t.Port, "port", "The portal's port, 3260 if unset.", schema.Between(1, 65535)),
		schema.Attr(&t.Name, "target", "The target's IQN.", schema.Required,
			schema.Matches(`[!-~]{1,223}`, "must be a name such as iqn.2026-01.com.example:luns")),
	}
})

var declared = lifecycle.Declare("A LUN of an iSCSI or Fibre Channel array, as a disk that VMs attach by this resource's `id`. "+
	"Destroying it only makes the engine forget the LUN, and never touches its contents.", func(m *model) schema.Fields {
	whileDown := schema.Described("Changes in place, but only while its VMs are down.")
	return schema.Fields{
		schema.Attr(&m.Alias, "alias", "The disk's name.", schema.Required, disk.Alias),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(500)),
		schema.Attr(&m.LUNID, "lun_id", "The LUN's id as `multipath -ll` shows it. One that belongs to a storage domain is refused.",
			schema.Required, schema.Replace, schema.Matches(`[!-~]{1,255}`, "must be an id such as 36001405f3a1c9e07b2d4c6a8b0e1f2a3")),
		schema.Attr(&m.HostID, "host_id", "A host that is up, which checks the LUN. It is needed only at creation.",
			schema.StateOnly, schema.UUID),
		schema.Attr(&m.ISCSI, "iscsi", "The target that the host logs in to, if it does not see the LUN yet. "+
			"For a target with CHAP, log in from the portal first.", targetSchema, schema.StateOnly),
		schema.Attr(&m.Shareable, "shareable", "Whether several VMs can have it at once.", whileDown, schema.Default(false)),
		schema.Attr(&m.SGIO, "sgio", "With `unfiltered`, the guest's privileged SCSI commands pass, as "+
			"`uses_scsi_reservation` needs.", whileDown,
			schema.OneOf("filtered", "unfiltered"), schema.Inherited),
		schema.Attr(&m.Size, "size", "The size in bytes.", schema.Computed),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, stored *storage.Disk) {
	mapping.Link(direction, &m.Alias, &stored.Alias)
	mapping.LinkOr(direction, &m.Description, &stored.Description, "")
	mapping.LinkOr(direction, &m.Shareable, &stored.Shareable, false)
	mapping.Link(direction, &m.SGIO, &stored.SGIO)
}

func toEngine(m model) (stored storage.Disk) {
	link(mapping.ToEngine, &m, &stored)
	return stored
}
