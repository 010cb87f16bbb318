package inventory

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type role struct {
	resources.Key
	Description    schema.String
	Administrative schema.Bool
}

// Role is data "zvirt_role".
var Role resources.Source = &resources.DataSource[role]{
	Name: "zvirt_role", Noun: "role", Validate: role.Validate,
	Schema: schema.Declare("Finds a role, built in or custom.", func(m *role) []*schema.Attribute {
		return append(m.Attributes("role"),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.Administrative, "administrative", "Whether it is an administrator's role, which only a SuperUser of the system can grant.", schema.Computed))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config role) (role, error) {
		all, err := engine.Roles(ctx)
		if err != nil {
			return config, err
		}
		r, err := resources.Find(config.Lookup("role", "Give its id."), all, func(r client.Role) resources.Candidate {
			return resources.Candidate{ID: r.ID, Name: r.Name}
		})
		return role{resources.KeyOf(r.ID, r.Name), schema.Known(r.Description), schema.Known(r.Administrative)}, err
	},
}
