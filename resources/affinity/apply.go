package affinity

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	group, err := engine.CreateAffinityGroup(ctx, a.Planned.ClusterID.Get(), request(&a.Change))
	if errors.Is(err, client.ErrNotFound) {
		return resources.Blame(schema.At("cluster_id"), resources.While("reading its cluster", err))
	}
	return a.Made(client.Value(group).ID, err)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	return engine.UpdateAffinityGroup(ctx, a.Prior.ClusterID.Get(), a.Prior.ID.Get(), request(&a.Change))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	return engine.DeleteAffinityGroup(ctx, a.Prior.ClusterID.Get(), a.Prior.ID.Get())
}
