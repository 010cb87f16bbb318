package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	request, err := toEngine(ctx, e, a.Planned)
	if err != nil {
		return err
	}
	profile, err := e.VNICProfiles.Create(ctx, request)
	return a.Made(client.Value(profile).ID, err)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	change, err := toEngine(ctx, e, a.Delta())
	if err != nil {
		return err
	}
	return e.VNICProfiles.Update(ctx, a.Prior.ID.Get(), change)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := e.Machines.FreeFromBin(ctx, a.Prior.ID.Get()); err != nil {
		return err
	}
	return e.VNICProfiles.Delete(ctx, a.Prior.ID.Get())
}
