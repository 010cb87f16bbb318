// Package attachment is zvirt_disk_attachment, and the rules for attaching that a VM's own blocks share.
package attachment

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Attachments storage.Attachments
	VMs         compute.VMs
}

// Resource is zvirt_disk_attachment.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_disk_attachment", Noun: "disk attachment", Schema: declared, Identity: schema.FieldsOf(attr.VMID, attr.DiskID),
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importAttachment, Conflict: conflict, Moves: moves,
}
