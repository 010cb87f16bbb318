// Package attachment is zvirt_disk_attachment, and the rules for attaching that a VM's own blocks share.
package attachment

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Attachments storage.Attachments
	VMs         compute.VMs
	Mover       Mover
}

// Resource is zvirt_disk_attachment.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_disk_attachment", Noun: "disk attachment", Schema: declared, Identity: schema.FieldsOf(attr.VMID, attr.DiskID),
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, AlwaysAdopted: true,
	Import: importAttachment, Conflict: conflict, Moves: moves,
}

// DefaultInterface is the bus that every guest with VirtIO drivers has, without a controller.
const DefaultInterface = "virtio"

// Defaults are how a disk is attached unless the manifest says otherwise.
var Defaults = Settings{Interface: schema.Known(DefaultInterface), Active: schema.Known(true)}

// Settings are how a disk is attached.
type Settings struct {
	Interface                  schema.String
	Active, Bootable, ReadOnly schema.Bool
	Discard, Reserves          schema.Bool
}

// The descriptions of two settings, for each form of attachment.
const (
	DiscardDoc  = "Whether the guest's discards (TRIM) free space on the storage. Not on `virtio`."
	ReservesDoc = "Whether the guest makes SCSI reservations on this direct LUN, which keeps the VM from migrating."
)

type model struct {
	lifecycle.Meta
	Settings
	VMID, DiskID schema.String
}

var declared = lifecycle.Declare("Attaches a disk to a VM, also a running one. "+
	"Destroying it detaches the disk and keeps the data. It never restarts the VM.", func(m *model) schema.Fields {
	whileUnused := schema.Described("Changes in place, but only while the VM is down or the disk is inactive.")
	return schema.Fields{
		schema.Attr(&m.VMID, "vm_id", "The VM.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.DiskID, "disk_id", "The disk.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Interface, "interface",
			"The bus.", whileUnused, schema.OneOf(storage.DiskInterfaces()...), schema.Default(DefaultInterface)),
		schema.Attr(&m.Active, "active", "Whether the guest sees the disk.", schema.Default(true)),
		schema.Attr(&m.Bootable, "bootable", "Whether this is the VM's one boot disk.", whileUnused, schema.Unmanaged),
		schema.Attr(&m.ReadOnly, "read_only", "Whether the guest is kept from writing.", whileUnused, schema.Unmanaged),
		schema.Attr(&m.Discard, "pass_discard", DiscardDoc, whileUnused, schema.Unmanaged),
		schema.Attr(&m.Reserves, "uses_scsi_reservation", ReservesDoc, whileUnused, schema.Unmanaged),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, s *Settings, attachment *storage.Attachment) {
	mapping.Link(direction, &s.Interface, &attachment.Interface)
	mapping.Link(direction, &s.Active, &attachment.Active)
	mapping.LinkOr(direction, &s.Bootable, &attachment.Bootable, false)
	mapping.LinkOr(direction, &s.ReadOnly, &attachment.ReadOnly, false)
	mapping.LinkOr(direction, &s.Discard, &attachment.Discard, false)
	mapping.LinkOr(direction, &s.Reserves, &attachment.Reserves, false)
}

// SettingsOf returns the settings that an attachment has.
func SettingsOf(attachment storage.Attachment) (s Settings) {
	link(mapping.FromEngine, &s, &attachment)
	return s
}

// ToEngine returns a request for the settings that are known.
func (s Settings) ToEngine() (attachment storage.Attachment) {
	link(mapping.ToEngine, &s, &attachment)
	return attachment
}
