package disk

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// The values of format and backup.
const (
	COW, Raw              = "cow", "raw"
	NoBackup, Incremental = "none", "incremental"
)

// Alias is the engine's rule for the name of a disk.
var Alias = resources.Name(255)

// Model is a zvirt_disk.
type Model struct {
	resources.Meta
	recycle.Settings
	Alias, Description                 schema.String
	StorageDomainID                    schema.String
	Size                               schema.Int
	Format, Backup                     schema.String
	Sparse, Shareable, WipeAfterDelete schema.Bool
	ProfileID, QuotaID                 schema.String
	Status                             schema.String
}

var declared = resources.Declare("A virtual disk with a life of its own. Destroying a VM never deletes it, and destroying it is refused while a VM has it attached.", func(m *Model) []*schema.Attribute {
	return append([]*schema.Attribute{
		schema.Attr(&m.Alias, "alias", "The disk's name, which need not be unique.", schema.Inherited, Alias),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, resources.Description(500)),
		schema.Attr(&m.StorageDomainID, "storage_domain_id", "The data domain that holds the disk. A change moves it, also while a VM uses it.", schema.Required, schema.UUID),
		schema.Attr(&m.Size, "size", "The size in bytes. It grows in place and cannot shrink.", schema.Required, resources.Size),
		schema.Attr(&m.Format, "format", "The image format.", schema.OneOf(COW, Raw), schema.Default(COW), schema.Replace),
		schema.Attr(&m.Sparse, "sparse", "Whether space is allocated on demand. Block storage needs `false` for `raw`.", schema.Default(true), schema.Replace),
		schema.Attr(&m.Backup, "backup", "Whether changed blocks are tracked for backups, which needs `cow`.",
			schema.OneOf(NoBackup, Incremental), schema.Unmanaged, schema.ClearsTo(NoBackup)),
		schema.Attr(&m.Shareable, "shareable", "Whether several VMs can attach the disk, which needs `raw`.", schema.Unmanaged),
		schema.Attr(&m.WipeAfterDelete, "wipe_after_delete", "Whether the data is overwritten on deletion.", schema.Inherited),
		schema.Attr(&m.ProfileID, "disk_profile_id", "A disk profile of the storage domain, which sets I/O limits.", schema.Inherited, schema.UUID),
		schema.Attr(&m.QuotaID, "quota_id", "The quota that the disk counts against.", schema.Inherited, schema.UUID),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `illegal`, or `tainted` after a failed create.", schema.Computed),
	}, m.Attributes("disk")...)
})

func link(direction resources.Direction, m *Model, disk *client.Disk) {
	resources.Link(direction, &m.Alias, &disk.Alias)
	resources.LinkOr(direction, &m.Description, &disk.Description, "")
	resources.Link(direction, &m.Size, &disk.Size)
	resources.Link(direction, &m.Format, &disk.Format)
	resources.Link(direction, &m.Sparse, &disk.Sparse)
	resources.LinkOr(direction, &m.Backup, &disk.Backup, NoBackup)
	resources.Link(direction, &m.Shareable, &disk.Shareable)
	resources.Link(direction, &m.WipeAfterDelete, &disk.WipeAfterDelete)
	resources.LinkRef(direction, &m.ProfileID, &disk.Profile)
	resources.LinkRef(direction, &m.QuotaID, &disk.Quota)
}

func fromEngine(disk *client.Disk) Model {
	m := Model{Meta: resources.Meta{ID: schema.Known(disk.ID)}, StorageDomainID: schema.NonZero(disk.DomainID()), Status: schema.NonZero(string(disk.Status))}
	link(resources.FromEngine, &m, disk)
	return m
}

func toEngine(m Model) (disk client.Disk) {
	link(resources.ToEngine, &m, &disk)
	return disk
}
