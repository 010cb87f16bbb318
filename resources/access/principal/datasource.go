// Package principal is data "zvirt_user" and "zvirt_group".
package principal

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type engine struct{ Principals access.Principals }

type facts struct {
	lookup.Key
	Directory, FullName schema.String
}

// User and Group are data "zvirt_user" and data "zvirt_group".
var (
	User  = principalSource(access.User)
	Group = principalSource(access.Group)
)

func principalSource(kind access.PrincipalKind) lifecycle.Source {
	noun := string(kind)
	return &lifecycle.DataSource[facts, engine]{
		Name: "zvirt_" + noun, Noun: noun, Validate: facts.Validate,
		Schema: schema.Declare("Finds a "+noun+" that is registered with the engine, as `NAME` or `NAME@DIRECTORY`. "+
			"To grant a role to one that is only in the directory so far, use `principal_name` of `zvirt_permission`.",
			func(m *facts) schema.Fields {
				return append(m.Attributes(noun),
					schema.Attr(&m.Directory, "directory", "The authorization provider, such as `internal-authz`. "+
						"Narrows the lookup if set.", schema.Inherited),
					schema.Attr(&m.FullName, "full_name", "`NAME@DIRECTORY`.", schema.Computed))
			}),
		Read: func(ctx context.Context, e engine, config facts) (facts, error) {
			all, err := e.Principals.List(ctx, kind)
			all = lookup.Where(all, func(p access.Principal) bool {
				return lookup.Passes(config.Directory, client.Value(p.Directory).Name)
			})
			p, err := lookup.Find(config.Query("registered "+noun, "Set directory."), all, err, func(p access.Principal) lookup.Candidate {
				if p.FullName() == config.Name.Get() {
					return lookup.Candidate{ID: p.ID, Name: p.FullName()}
				}
				return lookup.Candidate{ID: p.ID, Name: p.ShortName(), Where: "in full " + p.FullName()}
			})
			return facts{lookup.KeyOf(p.ID, p.ShortName()), schema.NonZero(client.Value(p.Directory).Name), schema.Known(p.FullName())}, err
		},
	}
}
