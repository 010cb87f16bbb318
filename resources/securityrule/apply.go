package securityrule

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
)

func (m Model) toSDN() sdn.Rule {
	return sdn.Rule{
		GroupID: m.GroupID.Get(), Direction: m.Direction.Get(), EtherType: m.EtherType.Get(), Protocol: m.Protocol.Get(),
		PortMin: int(m.PortMin.Get()), PortMax: int(m.PortMax.Get()), RemotePrefix: m.RemotePrefix.Get(), RemoteGroupID: m.RemoteGroupID.Get(),
	}
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	made, err := engine.SDN.CreateRule(ctx, a.Planned.toSDN())
	return a.Made(made.ID, resources.Fields{}.Blame(err))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteRule(ctx, a.Prior.ID.Get())
}
