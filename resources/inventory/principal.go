package inventory

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type principal struct {
	resources.Key
	Directory, FullName schema.String
}

// User and Group are data "zvirt_user" and data "zvirt_group".
var (
	User  = principalSource(client.User)
	Group = principalSource(client.Group)
)

func principalSource(kind client.PrincipalKind) resources.Source {
	noun := string(kind)
	return &resources.DataSource[principal]{
		Name: "zvirt_" + noun, Noun: noun, Validate: principal.Validate,
		Schema: schema.Declare("Finds a "+noun+" that is registered with the engine, as `NAME` or `NAME@DIRECTORY`. "+
			"To grant a role to one that is only in the directory so far, use `principal_name` of `zvirt_permission`.", func(m *principal) []*schema.Attribute {
			return append(m.Attributes(noun),
				schema.Attr(&m.Directory, "directory", "The authorization provider, such as `internal-authz`. Narrows the lookup if set.", schema.Inherited),
				schema.Attr(&m.FullName, "full_name", "`NAME@DIRECTORY`.", schema.Computed))
		}),
		Read: func(ctx context.Context, engine *resources.Engine, config principal) (principal, error) {
			all, err := engine.Principals(ctx, kind)
			if err != nil {
				return config, err
			}
			p, err := resources.Find(config.Lookup("registered "+noun, "Set directory."),
				where(all, func(p client.Principal) bool {
					return resources.Passes(config.Directory, client.Value(p.Directory).Name)
				}),
				func(p client.Principal) resources.Candidate {
					if p.FullName() == config.Name.Get() {
						return resources.Candidate{ID: p.ID, Name: p.FullName()}
					}
					return resources.Candidate{ID: p.ID, Name: p.ShortName(), Where: "in full " + p.FullName()}
				})
			return principal{resources.KeyOf(p.ID, p.ShortName()), schema.NonZero(client.Value(p.Directory).Name), schema.Known(p.FullName())}, err
		},
	}
}
