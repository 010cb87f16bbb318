package affinity

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	group, err := e.AffinityGroups.Create(ctx, a.Planned.ClusterID.Get(), request(&a.Change))
	if errors.Is(err, client.ErrNotFound) {
		return lifecycle.Blame(attr.ClusterID, lifecycle.While("reading its cluster", err))
	}
	return a.Made(client.Value(group).ID, err)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.AffinityGroups.Update(ctx, a.Prior.ClusterID.Get(), a.Prior.ID.Get(), request(&a.Change))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.AffinityGroups.Delete(ctx, a.Prior.ClusterID.Get(), a.Prior.ID.Get())
}
