// Package role is zvirt_role.
package role

import (
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	Roles       access.Roles
	Permissions access.Permissions
}

// Resource is zvirt_role.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_role", Noun: "role", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importRole, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description schema.String
	Administrative    schema.Bool
	Permits           schema.Set[string]
}

var declared = lifecycle.Declare("A custom set of rights, which a `zvirt_permission` grants. "+
	"It cannot be destroyed while it is granted.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique across the engine.", schema.Required, format.LatinName(126)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(4000)),
		schema.Attr(&m.Administrative, "administrative", "Whether it is an administrator's role. Only such a role can have "+
			"an administrator's permits, and only a SuperUser of the system can grant it.", schema.Default(false), schema.Replace),
		schema.Attr(&m.Permits, "permits", "The names of all its rights, such as `create_vm`. "+
			"The engine does not add `login`, which a user needs from one of its roles.",
			schema.Required, schema.Matches(`[a-z0-9_]+`, "must be a permit's name in lower case, such as create_vm")),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, role *access.Role) {
	mapping.Link(direction, &m.Name, &role.Name)
	mapping.LinkOr(direction, &m.Description, &role.Description, "")
	mapping.Link(direction, &m.Administrative, &role.Administrative)
}

func toEngine(m model) (role access.Role) {
	link(mapping.ToEngine, &m, &role)
	return role
}
