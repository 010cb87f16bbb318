// Package pool is zvirt_vm_pool.
package pool

import (
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Pools       compute.Pools
	VMs         compute.VMs
	Templates   compute.Templates
	Disks       storage.Disks
	Permissions access.Permissions
}

// Resource is zvirt_vm_pool.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_vm_pool", Noun: "VM pool", Schema: declared, HoldsData: true,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses:   func(m model) []lifecycle.Use { return []lifecycle.Use{{ID: m.TemplateID, At: attr.TemplateID}} },
	Import: importPool, Conflict: conflict,
}

// maxSize is the engine's own default limit.
const maxSize = 1000

type model struct {
	lifecycle.Meta
	Name, Description, Type      schema.String
	ClusterID, TemplateID        schema.String
	Size, Prestarted, MaxPerUser schema.Int
	Stateful, Force              schema.Bool
}

var declared = lifecycle.Declare("Identical VMs, of which each user takes one. Shrinking, replacing or destroying it deletes VMs, "+
	"running or not, and the plan names them. Users get access through a `zvirt_permission` with `UserRole` on the pool.",
	func(m *model) schema.Fields {
		return schema.Fields{
			schema.Attr(&m.Name, "name", "The name. The VMs are called NAME-1, NAME-2 and so on.", schema.Required, schema.Replace,
				format.Name(59)),
			schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(255)),
			schema.Attr(&m.ClusterID, "cluster_id", "The cluster.", schema.Required, schema.Replace, schema.UUID),
			schema.Attr(&m.TemplateID, "template_id", "The template, from which the VMs take all their settings.",
				schema.Required, schema.Replace, schema.UUID,
				schema.Satisfies(func(id string) bool { return id != compute.BlankTemplateID },
					"must be another template than Blank, of which the engine makes no pool")),
			schema.Attr(&m.Size, "size", "The number of VMs. Lowering it deletes VMs that no user holds, stopped ones first.",
				schema.Required, schema.Between(1, maxSize)),
			schema.Attr(&m.Prestarted, "prestarted", "How many free VMs the engine keeps running.",
				schema.Default[int64](0), schema.Between(0, maxSize)),
			schema.Attr(&m.MaxPerUser, "max_per_user", "How many VMs one user can hold.", schema.Default[int64](1),
				schema.Between(1, maxSize)),
			schema.Attr(&m.Type, "type", "With `automatic`, a VM returns to the pool at its shutdown. With `manual`, an "+
				"administrator returns it.",
				schema.OneOf("automatic", "manual"), schema.Default("automatic"), schema.Replace),
			schema.Attr(&m.Stateful, "stateful", "Whether a VM keeps what its user has written when it returns to the pool.",
				schema.Default(false), schema.Replace),
			schema.Attr(&m.Force, "force", "Whether VMs that users hold may be deleted too. Before a destroy, apply this first.",
				schema.Default(false), schema.StateOnly),
		}
	})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, pool *compute.Pool) {
	mapping.Link(direction, &m.Name, &pool.Name)
	mapping.LinkOr(direction, &m.Description, &pool.Description, "")
	mapping.LinkRef(direction, &m.ClusterID, &pool.Cluster)
	mapping.LinkRef(direction, &m.TemplateID, &pool.Template)
	mapping.Link(direction, &m.Size, &pool.Size)
	mapping.Link(direction, &m.Prestarted, &pool.Prestarted)
	mapping.Link(direction, &m.MaxPerUser, &pool.MaxPerUser)
	mapping.Link(direction, &m.Type, &pool.Type)
	mapping.Link(direction, &m.Stateful, &pool.Stateful)
}

func toEngine(m model) (pool compute.Pool) {
	link(mapping.ToEngine, &m, &pool)
	return pool
}
