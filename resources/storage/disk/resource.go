// Package disk is zvirt_disk, and the rules for disks that a VM's own disks share.
package disk

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	StorageDomains site.StorageDomains
	Disks          storage.Disks
	VMs            compute.VMs
	Templates      compute.Templates
	Snapshots      compute.Snapshots
	Meter          quota.Meter
}

// Resource is zvirt_disk.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_disk", Noun: "disk", Schema: declared, HoldsData: true,
	Drifting: schema.FieldsOf(attr.Format, attr.Sparse), // a snapshot makes any disk a sparse cow
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users, Rename: setAside,
	Import: importDisk, Moves: moves,
}

// The values of format and backup.
const (
	COW, Raw              = "cow", "raw"
	NoBackup, Incremental = "none", "incremental"
)

// Alias is the engine's rule for the name of a disk.
var Alias = format.Name(255)

// Model is a zvirt_disk.
type Model struct {
	lifecycle.Meta
	recycle.Settings
	Alias, Description                 schema.String
	StorageDomainID                    schema.String
	Size                               schema.Int
	Format, Backup                     schema.String
	Sparse, Shareable, WipeAfterDelete schema.Bool
	ProfileID, QuotaID                 schema.String
	Status                             schema.String
}

var declared = lifecycle.Declare("A virtual disk that outlives its VM. Destroying a VM never deletes it, "+
	"and destroying it is refused while a VM has it attached.", func(m *Model) schema.Fields {
	return append(schema.Fields{
		schema.Attr(&m.Alias, "alias", "The disk's name, which need not be unique.", schema.Inherited, Alias),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(500)),
		schema.Attr(&m.StorageDomainID, "storage_domain_id", "The data domain that holds the disk. "+
			"A change moves it, also while a VM uses it.", schema.Required, schema.UUID),
		schema.Attr(&m.Size, "size", "The size in bytes. It grows in place and cannot shrink.", schema.Required, format.Size),
		schema.Attr(&m.Format, "format", "The image format.", schema.OneOf(COW, Raw), schema.Default(COW), schema.Replace),
		schema.Attr(&m.Sparse, "sparse", "Whether space is allocated on demand. Block storage needs `false` for `raw`.",
			schema.Default(true), schema.Replace),
		schema.Attr(&m.Backup, "backup", "Whether changed blocks are tracked for backups, which needs `cow`.",
			schema.OneOf(NoBackup, Incremental), schema.Unmanaged, schema.ClearsTo(NoBackup)),
		schema.Attr(&m.Shareable, "shareable", "Whether several VMs can attach the disk, which needs `raw`.", schema.Unmanaged),
		schema.Attr(&m.WipeAfterDelete, "wipe_after_delete", "Whether the data is overwritten on deletion.", schema.Inherited),
		schema.Attr(&m.ProfileID, "disk_profile_id", "A disk profile of the storage domain, which sets I/O limits.",
			schema.Inherited, schema.UUID),
		schema.Attr(&m.QuotaID, "quota_id", "The quota that the disk counts against.", schema.Inherited, schema.UUID),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `illegal`, or `tainted` after a failed create.", schema.Computed),
	}, m.Attributes("disk")...)
})

var attr = declared.Fields

func link(direction mapping.Direction, m *Model, disk *storage.Disk) {
	mapping.Link(direction, &m.Alias, &disk.Alias)
	mapping.LinkOr(direction, &m.Description, &disk.Description, "")
	mapping.Link(direction, &m.Size, &disk.Size)
	mapping.Link(direction, &m.Format, &disk.Format)
	mapping.Link(direction, &m.Sparse, &disk.Sparse)
	mapping.LinkOr(direction, &m.Backup, &disk.Backup, NoBackup)
	mapping.Link(direction, &m.Shareable, &disk.Shareable)
	mapping.Link(direction, &m.WipeAfterDelete, &disk.WipeAfterDelete)
	mapping.LinkRef(direction, &m.ProfileID, &disk.Profile)
	mapping.LinkRef(direction, &m.QuotaID, &disk.Quota)
}

func fromEngine(disk *storage.Disk) Model {
	m := Model{
		Meta: lifecycle.Meta{ID: schema.Known(disk.ID)}, StorageDomainID: schema.NonZero(disk.DomainID()),
		Status: schema.NonZero(string(disk.Status)),
	}
	link(mapping.FromEngine, &m, disk)
	return m
}

// ToEngine returns a request for the settings that are known, but for the storage domain.
func ToEngine(m Model) (disk storage.Disk) {
	link(mapping.ToEngine, &m, &disk)
	return disk
}
