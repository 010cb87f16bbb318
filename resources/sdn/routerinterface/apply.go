package routerinterface

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	made, err := e.SDN.AddInterface(ctx, a.Planned.RouterID.Get(), a.Planned.SubnetID.Get())
	if err == nil {
		northbound.Rewire(ctx, e.OVN, a.Diagnostics, made.RouterID)
	}
	return a.Made(made.ID, mapping.Paths{}.Blame(err))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	err := e.SDN.RemoveInterface(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
	if err == nil {
		northbound.Rewire(ctx, e.OVN, a.Diagnostics, a.Prior.RouterID.Get())
	}
	return err
}
