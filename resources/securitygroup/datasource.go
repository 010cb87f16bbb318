package securitygroup

import (
	"context"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	resources.Key
	Description schema.String
}

// DataSource is data "zvirt_security_group".
var DataSource resources.Source = &resources.DataSource[facts]{
	Name: "zvirt_security_group", Noun: "security group", Validate: facts.Validate,
	Schema: schema.Declare("Finds a security group. The built-in `Default` exists once any port has had security groups enabled.", func(f *facts) []*schema.Attribute {
		return append(f.Attributes("group"), schema.Attr(&f.Description, "description", "The description.", schema.Computed))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config facts) (facts, error) {
		groups, err := engine.SDN.SecurityGroups(ctx, "")
		if err != nil {
			return config, err
		}
		group, err := resources.Find(config.Lookup("security group", "Give its id."), groups, candidate)
		return facts{resources.KeyOf(group.ID, group.Name), schema.NonZero(group.Description)}, err
	},
}
