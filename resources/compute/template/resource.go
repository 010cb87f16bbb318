// Package template is zvirt_template: one version of a template.
package template

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	DataCenters    site.DataCenters
	Clusters       site.Clusters
	StorageDomains site.StorageDomains
	VMs            compute.VMs
	Templates      compute.Templates
}

// Resource is zvirt_template.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_template", Noun: "template", Schema: declared, HoldsData: true,
	Status:   func(m *model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importTemplate, Conflict: conflict, Moves: map[string]func([]byte) (model, error){"ovirt_template": fromOVirt},
	UsesUnseen:   true, // the profiles of its NICs, and its CD
	NeverAdopted: "the engine does not record which VM a template was made from, or whether it is sealed",
}

// model ties versions by their name, not by the id of
// the base, because the engine gives them another base when that one is deleted.
type model struct {
	lifecycle.Meta
	Name, VersionName, Description schema.String
	VMID, SnapshotID               schema.String
	Seal, DeleteProtected          schema.Bool
	Disks                          schema.Map[Disk]
	VersionNumber                  schema.Int
	BaseID, ClusterID, Status      schema.String
}

var declared = lifecycle.Declare("A template, or one version of it: a copy of a VM's settings, "+
	"NICs and disks from which VMs are made.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, which all versions share. "+
			"Only the base version can be renamed, and the others follow.", schema.Required, format.Name(64)),
		schema.Attr(&m.VersionName, "version_name", "The version's name. "+
			"If it is set and the data center already has a template called `name`, this becomes its next version.",
			schema.Inherited, schema.Text, schema.Trimmed, schema.MaxLength(40), schema.Matches(`(?s).*\S.*`, "must not be empty")),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(255)),
		schema.Attr(&m.VMID, "vm_id", "The VM to copy, which must be down unless `snapshot_id` is set. "+
			"It is needed only at creation, so you can delete it afterwards.",
			schema.Inherited, schema.Replace, schema.UUID),
		schema.Attr(&m.SnapshotID, "snapshot_id",
			"A snapshot of `vm_id` to copy instead of its present state. It too is needed only at creation. "+
				"What a snapshot does not keep of the initialization, such as `user_name`, comes from the VM as it is now.",
			schema.Inherited, schema.Replace, schema.UUID),
		schema.Attr(&m.Seal, "seal", "Whether the copy is stripped of the machine's identity, such as its SSH host keys. Linux only.",
			schema.Default(false), schema.Replace),
		schema.Attr(&m.DeleteProtected, "delete_protected", "Whether the engine refuses to delete the template. "+
			"VMs made from it inherit this.", schema.Default(false)),
		schema.Attr(&m.Disks, "disk", "How the disks are stored, by their aliases. Those that no key names stay as the VM has them. "+
			"Needs an administrator.", diskSchema),
		schema.Attr(&m.VersionNumber, "version_number", "The version, counted from 1.", schema.Computed),
		schema.Attr(&m.BaseID, "base_template_id", "The base version, which is the oldest that exists.", schema.Computed),
		schema.Attr(&m.ClusterID, "cluster_id", "The cluster, which is that of the VM.", schema.Computed),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `illegal`, or `tainted` after a failed create.", schema.Computed),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, t *compute.Template) {
	mapping.Link(direction, &m.Name, &t.Name)
	mapping.LinkText(direction, &m.VersionName, &t.VersionName)
	mapping.LinkOr(direction, &m.Description, &t.Description, "")
	mapping.LinkOr(direction, &m.DeleteProtected, &t.DeleteProtected, false)
}

func toEngine(m model) (t compute.Template) {
	link(mapping.ToEngine, &m, &t)
	return t
}
