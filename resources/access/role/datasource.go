package role

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	Description    schema.String
	Administrative schema.Bool
}

// DataSource is data "zvirt_role".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_role", Noun: "role", Validate: facts.Validate,
	Schema: schema.Declare("Finds a role, built in or custom.", func(m *facts) schema.Fields {
		return append(m.Attributes("role"),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.Administrative, "administrative",
				"Whether it is an administrator's role, which only a SuperUser of the system can grant.", schema.Computed))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		all, err := e.Roles.List(ctx)
		r, err := lookup.Find(config.Query("role", "Give its id."), all, err, candidate)
		key := lookup.KeyOf(r.ID, client.Value(r.Name))
		return facts{key, schema.Known(client.Value(r.Description)), schema.Known(client.Value(r.Administrative))}, err
	},
}
