package macpool

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return a.Made(e.Pools.Create(ctx, toEngine(a.Planned)))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Pools.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta()))
}

// remove leaves the refusal to the engine, which names the clusters.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Pools.Delete(ctx, a.Prior.ID.Get())
}
