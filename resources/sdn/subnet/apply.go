package subnet

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	made, err := e.SDN.CreateSubnet(ctx, a.Planned.toSDN(""))
	if err := a.Made(made.ID, mapping.Paths{}.Blame(err)); err != nil {
		return err
	}
	skipped, err := e.SDN.ServeSubnet(ctx, made)
	for _, port := range skipped {
		a.Warnf(nil, "A port gets no DHCP", "The new subnet does not serve %s until its VM is started again. "+
			"It may have MAC learning, which only a provider with OVN access can keep.", port)
	}
	return lifecycle.While("serving the ports of its network", err)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	current, err := e.SDN.Subnet(ctx, a.Prior.ID.Get())
	if err == nil {
		_, err = e.SDN.UpdateSubnet(ctx, declared.Overlay(fromSDN(current), a.Delta()).toSDN(current.ID))
	}
	return mapping.Paths{}.Blame(err)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := refuseAheadOfNetwork(ctx, e, a); err != nil {
		return err
	}
	return e.SDN.DeleteSubnet(ctx, a.Prior.ID.Get())
}
