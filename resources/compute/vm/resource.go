package vm

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Clusters       site.Clusters
	Hosts          site.Hosts
	StorageDomains site.StorageDomains
	Disks          storage.Disks
	DiskProfiles   storage.DiskProfiles
	Attachments    storage.Attachments
	Networks       network.Networks
	VNICProfiles   network.VNICProfiles
	VMs            compute.VMs
	NICs           compute.NICs
	Fittings       compute.Fittings
	Snapshots      compute.Snapshots
	Templates      compute.Templates
	AffinityGroups compute.AffinityGroups
	Labels         compute.Labels
	Presets        compute.Presets
	SDN            *sdn.Client
	Ports          port.Engine
	Mover          attachment.Mover
	Machines       wired.Machines
	Meter          quota.Meter
}

// Resource is zvirt_vm.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_vm", Noun: "VM", Schema: declared, HoldsData: true,
	Drifting: schema.FieldsOf(attr.TemplateID, attr.Clone), // an export and import can cut it off from its template
	Memo:     func(m *Model) any { return &m.memo },
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove, Aftermath: aftermath,
	Uses: uses, Abandons: abandons, Rename: rename,
	Import: importVM, Conflict: conflict, Upgrades: lifecycle.Upgrades{2: from1x}, Moves: moves,
}
