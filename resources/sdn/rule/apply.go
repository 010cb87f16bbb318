package rule

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

func (m Model) toSDN() sdn.Rule {
	return sdn.Rule{
		GroupID: m.GroupID.Get(), Direction: m.Direction.Get(), EtherType: m.EtherType.Get(), Protocol: m.Protocol.Get(),
		PortMin: int(m.PortMin.Get()), PortMax: int(m.PortMax.Get()), RemotePrefix: m.RemotePrefix.Get(),
		RemoteGroupID: m.RemoteGroupID.Get(),
	}
}

func create(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	made, err := e.SDN.CreateRule(ctx, a.Planned.toSDN())
	return a.Made(made.ID, mapping.Paths{}.Blame(err))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	return e.SDN.DeleteRule(ctx, a.Prior.ID.Get())
}
