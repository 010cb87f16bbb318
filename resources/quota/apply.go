package quota

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	quota, err := engine.CreateQuota(ctx, a.Planned.DataCenterID.Get(), toEngine(a.Planned))
	if errors.Is(err, client.ErrNotFound) {
		return resources.Blame(schema.At("datacenter_id"), resources.While("reading its data center", err))
	}
	if err := a.Made(client.Value(quota).ID, err); err != nil {
		return err
	}
	a.Done(settings...)
	return setLimits(ctx, engine, a)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	if a.Changed(settings...) {
		if err := engine.UpdateQuota(ctx, a.Prior.DataCenterID.Get(), a.Prior.ID.Get(), toEngine(a.Delta())); err != nil {
			return err
		}
		a.Done(settings...)
	}
	return setLimits(ctx, engine, a)
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	return engine.DeleteQuota(ctx, a.Prior.DataCenterID.Get(), a.Prior.ID.Get())
}
