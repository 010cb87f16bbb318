package role

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

var errBuiltIn = errors.New("it is built into the engine, and cannot be changed or deleted. The zvirt_role data source gives its id")

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	role, err := e.Roles.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	} else if !role.Mutable {
		return m, errBuiltIn
	}
	link(mapping.FromEngine, &m, role)
	permits, err := e.Roles.Permits(ctx, role.ID)
	var names []string
	for _, permit := range permits {
		names = append(names, permit.Name)
	}
	slices.Sort(names)
	m.Permits = schema.SetOf(names)
	return m, lifecycle.While("reading its permits", err)
}

func importRole(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("role", id, candidate, func() ([]access.Role, error) { return e.Roles.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	role, err := e.Roles.Named(ctx, planned.Name.Get())
	return lookup.Taken(client.Value(role).ID, err)
}

func candidate(role access.Role) lookup.Candidate {
	return lookup.Candidate{ID: role.ID, Name: client.Value(role.Name)}
}
