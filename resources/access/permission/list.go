package permission

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

type lister struct {
	Permissions access.Permissions
	Roles       access.Roles
}

// Listing is list "zvirt_permission".
var Listing = named.Listing(Resource, "permissions", "Lists grants, under names such as `UserRole for ann@internal-authz on vm`. "+
	"It leaves out those of Everyone, by which the engine makes objects public, and those of SuperUser on the system.", list)

func list(ctx context.Context, e lister) (found []lookup.Candidate, err error) {
	roles, err := e.Roles.List(ctx)
	if err != nil {
		return nil, err
	}
	roleNames := map[string]string{}
	for _, role := range roles {
		roleNames[role.ID] = client.Value(role.Name)
	}
	grants, err := e.Permissions.All(ctx)
	if err != nil {
		return nil, err
	}
	grants = slices.DeleteFunc(grants, func(grant access.Held) bool { return grant.HolderID() == access.EveryoneID })
	objects, err := e.Permissions.Objects(ctx, grants)
	for _, grant := range grants {
		object, isPlaced := objects[grant.ID]
		if isPlaced && (object.Type != access.SystemType || grant.Role.RefID() != access.SuperUserID) {
			found = append(found, lookup.Candidate{
				ID:   object.Type + "/" + object.ID + "/" + grant.ID,
				Name: roleNames[grant.Role.RefID()] + " for " + grant.Holder + " on " + object.Type,
			})
		}
	}
	return found, err
}
