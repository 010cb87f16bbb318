// Package disk is zvirt_disk, and the rules for disks that a VM's own disks share.
package disk

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	StorageDomains site.StorageDomains
	Disks          storage.Disks
	VMs            compute.VMs
	Templates      compute.Templates
	Meter          quota.Meter
}

// Resource is zvirt_disk.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_disk", Noun: "disk", Schema: declared, HoldsData: true,
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importDisk, Moves: moves,
}
