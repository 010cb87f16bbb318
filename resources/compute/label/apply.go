package label

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	label, err := e.Labels.Create(ctx, a.Planned.Name.Get())
	if err := a.Made(client.Value(label).ID, err); err != nil {
		return err
	}
	a.Done(attr.Name)
	return setHosts(ctx, e, label.ID, a.Delta().HostIDs)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if a.Changed(attr.Name) {
		if err := rename(ctx, e, a.Prior, a.Planned.Name.Get()); err != nil {
			return err
		}
		a.Done(attr.Name)
	}
	return setHosts(ctx, e, a.Prior.ID.Get(), a.Delta().HostIDs)
}

// setHosts does nothing for null.
func setHosts(ctx context.Context, e engine, id string, hostIDs schema.Set[string]) error {
	if !hostIDs.IsKnown() {
		return nil
	}
	bearers, err := e.Labels.Bearers(ctx, id, compute.OnHost)
	have, want := mapping.IDs(bearers).Items(), hostIDs.Items()
	for _, hostID := range slices.Concat(want, have) {
		if isWanted := slices.Contains(want, hostID); err == nil && isWanted != slices.Contains(have, hostID) {
			err = lifecycle.While("changing it on host "+hostID, e.Labels.Set(ctx, id, compute.OnHost, hostID, isWanted))
		}
	}
	return lifecycle.Blame(attr.HostIDs, err)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	holders, err := users(ctx, e, a.Prior)
	if len(holders) > 0 {
		return fmt.Errorf("%s still has it (users in all: %d), so it was left untouched. Take it from there first",
			holders[0].Label, len(holders))
	}
	if err == nil {
		err = setHosts(ctx, e, a.Prior.ID.Get(), schema.SetOf[string](nil))
	}
	if err != nil {
		return client.UnlessGone(err)
	}
	return e.Labels.Delete(ctx, a.Prior.ID.Get())
}
