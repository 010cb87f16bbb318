package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	request, err := toEngine(ctx, engine, a.Planned)
	if err != nil {
		return err
	}
	profile, err := engine.CreateVNICProfile(ctx, request)
	return a.Made(client.Value(profile).ID, err)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	change, err := toEngine(ctx, engine, a.Delta())
	if err != nil {
		return err
	}
	return engine.UpdateVNICProfile(ctx, a.Prior.ID.Get(), change)
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	return engine.DeleteVNICProfile(ctx, a.Prior.ID.Get())
}
