// Package snapshot is zvirt_snapshot.
package snapshot

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	VMs       compute.VMs
	Snapshots compute.Snapshots
}

// Resource is zvirt_snapshot.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_snapshot", Noun: "snapshot", Schema: declared, Identity: schema.FieldsOf(attr.VMID, attr.ID), HoldsData: true,
	Status: func(m *model) *schema.String { return &m.Status },
	Plan:   plan, Check: check,
	Read: read, Create: create, Update: finish, Delete: remove,
	Uses: uses, UsesUnseen: true, // the disks of its VM
	Import: importSnapshot, Moves: moves,
}

// Description is the rule for a snapshot's description.
var Description = schema.All(schema.Required, schema.Text, schema.MaxLength(4000), schema.Matches(`(?s).*\S.*`, "must not be empty"))

// MemoryDoc describes persist_memorystate.
const MemoryDoc = "Whether a running VM's memory is saved too, which pauses the VM meanwhile."

type model struct {
	lifecycle.Meta
	VMID, Description schema.String
	Memory            schema.Bool
	Date, Status      schema.String
}

var declared = lifecycle.Declare("A snapshot of a VM's disks and settings. Destroying it keeps the VM's present data. "+
	"While it exists, the disks in it cannot be detached.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.VMID, "vm_id", "The VM, running or not.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "What the snapshot is called, which need not be unique. "+
			"The engine cannot change it.", Description, schema.Replace),
		schema.Attr(&m.Memory, "persist_memorystate", MemoryDoc, schema.Default(false), schema.Replace),
		schema.Attr(&m.Date, "date", "When it was taken, in RFC 3339 form.", schema.Computed),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `in_preview`, or `tainted` after a failed create.", schema.Computed),
	}
})

var attr = declared.Fields
