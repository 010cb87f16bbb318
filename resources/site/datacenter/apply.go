package datacenter

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return a.Made(e.DataCenters.Create(ctx, toEngine(a.Planned)))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.DataCenters.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta()))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	isEmpty := e.emptiness().Holds(a.Prior.ID.Get())
	if err := isEmpty(ctx); err != nil {
		return err
	}
	return e.DataCenters.Delete(ctx, a.Prior.ID.Get(), isEmpty)
}
