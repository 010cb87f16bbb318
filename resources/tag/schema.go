package tag

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type model struct {
	resources.Meta
	Name, Description, ParentID schema.String
}

var declared = resources.Declare("A label that VMs take through their `tags`. Destroying it takes it off everything that has it, and is refused while it has child tags.", func(m *model) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.Name, "name", "The tag's name, unique across the engine.", schema.Required, resources.Name(50)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.ParentID, "parent_id", "The tag above this one. A search for a tag also finds the VMs of the tags below it.",
			schema.Unmanaged, schema.UUID, schema.ClearsTo(client.RootTagID),
			schema.Satisfies(func(id string) bool { return id != client.RootTagID }, "must be left out for a tag at the top")),
	}
})

func link(direction resources.Direction, m *model, tag *client.Tag) {
	resources.Link(direction, &m.Name, &tag.Name)
	resources.LinkOr(direction, &m.Description, &tag.Description, "")
	resources.LinkRef(direction, &m.ParentID, &tag.Parent)
}

func toEngine(m model) (tag client.Tag) {
	link(resources.ToEngine, &m, &tag)
	return tag
}
