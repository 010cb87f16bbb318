package group

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	Description schema.String
}

// DataSource is data "zvirt_security_group".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_security_group", Noun: "security group", Validate: facts.Validate,
	Schema: schema.Declare("Finds a security group. "+
		"The built-in `Default` exists once any port has had security groups enabled.", func(f *facts) schema.Fields {
		return append(f.Attributes("group"), schema.Attr(&f.Description, "description", "The description.", schema.Computed))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		groups, err := e.SDN.SecurityGroups(ctx, "")
		group, err := lookup.Find(config.Query("security group", "Give its id."), groups, err, candidate)
		return facts{lookup.KeyOf(group.ID, group.Name), schema.NonZero(group.Description)}, err
	},
}
