package role

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	permits, err := byID(ctx, e, a.Planned.Permits.Items())
	if err != nil {
		return err
	}
	role := toEngine(a.Planned)
	role.Permits = &client.Collection[access.Permit]{Items: permits}
	return a.Made(e.Roles.Create(ctx, role))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if a.Changed(attr.Name, attr.Description) {
		if err := e.Roles.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta())); err != nil {
			return err
		}
		a.Done(attr.Name, attr.Description)
	}
	if !a.Changed(attr.Permits) {
		return nil
	}
	return lifecycle.Blame(attr.Permits, setPermits(ctx, e, a.Prior.ID.Get(), a.Planned.Permits.Items()))
}

// setPermits goes by what the role has now, since the engine refuses to add or remove a permit twice.
func setPermits(ctx context.Context, e engine, id string, names []string) error {
	present, err := e.Roles.Permits(ctx, id)
	if err != nil {
		return lifecycle.While("reading its permits", err)
	}
	wanted, err := byID(ctx, e, names)
	if err != nil {
		return err
	}
	for i, permit := range wanted {
		if slices.ContainsFunc(present, func(p access.Permit) bool { return p.ID == permit.ID }) {
			continue
		}
		if err := e.Roles.Allow(ctx, id, permit.ID); err != nil {
			return lifecycle.While("adding the permit "+names[i], err)
		}
	}
	for _, permit := range present {
		if slices.Contains(names, permit.Name) {
			continue
		}
		if err := e.Roles.Forbid(ctx, id, permit.ID); err != nil {
			return lifecycle.While("removing the permit "+permit.Name, err)
		}
	}
	return nil
}

// byID returns the permits with some names, as a request gives them.
func byID(ctx context.Context, e engine, names []string) (permits []access.Permit, err error) {
	known, err := e.Roles.KnownPermits(ctx)
	if err != nil {
		return nil, lifecycle.While("reading the engine's permits", err)
	}
	for _, name := range names {
		if known[name].ID == "" {
			return nil, fmt.Errorf("the engine does not know the permit %s", name)
		}
		permits = append(permits, access.Permit{ID: known[name].ID})
	}
	return permits, nil
}

// remove names the grants, which the engine's refusal does not.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	err := e.Roles.Delete(ctx, a.Prior.ID.Get())
	if err == nil {
		return nil
	}
	grants, _ := users(ctx, e, a.Prior) // without them, the refusal stands as it is
	var labels []string
	for _, grant := range grants {
		labels = append(labels, grant.Label)
	}
	if len(labels) > 0 {
		return fmt.Errorf("it is still used by %s: %w", lifecycle.Few(labels), err)
	}
	return err
}
