package subnet

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
)

func (m Model) toSDN(id string) sdn.Subnet {
	return sdn.Subnet{ID: id, NetworkID: m.NetworkID.Get(), CIDR: m.CIDR.Get(), Name: m.Name.Get(), GatewayIP: m.GatewayIP.Get(), DNSServer: m.DNSServer.Get()}
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	made, err := engine.SDN.CreateSubnet(ctx, a.Planned.toSDN(""))
	return a.Made(made.ID, resources.Fields{}.Blame(err))
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	current, err := engine.SDN.Subnet(ctx, a.Prior.ID.Get())
	if err == nil {
		_, err = engine.SDN.UpdateSubnet(ctx, declared.Overlay(fromSDN(current), a.Delta()).toSDN(current.ID))
	}
	return resources.Fields{}.Blame(err)
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteSubnet(ctx, a.Prior.ID.Get())
}
