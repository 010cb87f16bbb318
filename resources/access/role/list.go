package role

import (
	"context"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_role".
var Listing = named.Listing(Resource, "roles", "Lists custom roles.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		roles, err := e.Roles.List(ctx)
		return lookup.Candidates(lookup.Where(roles, func(role access.Role) bool { return role.Mutable }), candidate), err
	})
