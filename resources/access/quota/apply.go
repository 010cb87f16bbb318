package quota

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	quota, err := e.Quotas.Create(ctx, a.Planned.DataCenterID.Get(), toEngine(a.Planned))
	if errors.Is(err, client.ErrNotFound) {
		return lifecycle.Blame(attr.DataCenterID, lifecycle.While("reading its data center", err))
	}
	if err := a.Made(client.Value(quota).ID, err); err != nil {
		return err
	}
	a.Done(settings)
	return setLimits(ctx, e, a)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if a.Changed(settings) {
		if err := e.Quotas.Update(ctx, a.Prior.DataCenterID.Get(), a.Prior.ID.Get(), toEngine(a.Delta())); err != nil {
			return err
		}
		a.Done(settings)
	}
	return setLimits(ctx, e, a)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := freeFromBin(ctx, e, a.Prior); err != nil {
		return err
	}
	return e.Quotas.Delete(ctx, a.Prior.DataCenterID.Get(), a.Prior.ID.Get())
}
