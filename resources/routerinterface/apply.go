package routerinterface

import (
	"context"

	"terraform-provider-zvirt/resources"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	made, err := engine.SDN.AddInterface(ctx, a.Planned.RouterID.Get(), a.Planned.SubnetID.Get())
	return a.Made(made.ID, resources.Fields{}.Blame(err))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.RemoveInterface(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}
