package routerinterface

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	made, err := e.SDN.AddInterface(ctx, a.Planned.RouterID.Get(), a.Planned.SubnetID.Get())
	return a.Made(made.ID, mapping.Paths{}.Blame(err))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.SDN.RemoveInterface(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}
