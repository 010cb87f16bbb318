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
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_snapshot", Noun: "snapshot", Schema: declared, Identity: schema.FieldsOf(attr.VMID, attr.ID), HoldsData: true,
	Status: func(m *Model) *schema.String { return &m.Status },
	Plan:   plan, Check: check,
	Read: read, Create: create, Update: finish, Delete: remove,
	Import: importSnapshot,
}
