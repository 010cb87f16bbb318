// Package tag is zvirt_tag.
package tag

import (
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Tags access.Tags
	VMs  compute.VMs
}

// Resource is zvirt_tag.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_tag", Noun: "tag", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users, Rename: rename,
	Import: importTag, Conflict: conflict,
	Moves: map[string]func([]byte) (model, error){"ovirt_tag": fromOVirt},
}

type model struct {
	lifecycle.Meta
	Name, Description, ParentID schema.String
}

var declared = lifecycle.Declare("A label that VMs take through their `tags`. "+
	"A replacement is put back on the VMs that had it. Destroying it takes it off everything "+
	"that has it, and is refused while it has child tags.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The tag's name, unique across the engine.", schema.Required, format.Name(50)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.ParentID, "parent_id", "The tag above this one. A search for a tag also finds the VMs of the tags below it.",
			schema.Unmanaged, schema.UUID, schema.ClearsTo(access.RootTagID),
			schema.Satisfies(func(id string) bool { return id != access.RootTagID }, "must be left out for a tag at the top")),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, tag *access.Tag) {
	mapping.Link(direction, &m.Name, &tag.Name)
	mapping.LinkOr(direction, &m.Description, &tag.Description, "")
	mapping.LinkRef(direction, &m.ParentID, &tag.Parent)
}

func toEngine(m model) (tag access.Tag) {
	link(mapping.ToEngine, &m, &tag)
	return tag
}
