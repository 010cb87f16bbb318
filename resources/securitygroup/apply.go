package securitygroup

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// openEgress are the rules that a group starts with.
func openEgress(groupID string) []sdn.Rule {
	return []sdn.Rule{{GroupID: groupID, Direction: "egress", EtherType: "IPv4"}, {GroupID: groupID, Direction: "egress", EtherType: "IPv6"}}
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	group, err := engine.SDN.CreateSecurityGroup(ctx, sdn.SecurityGroup{Name: a.Planned.Name.Get(), Description: a.Planned.Description.Get()})
	if err := a.Made(group.ID, err); err != nil || a.Planned.AllowAllEgress.Or(true) {
		return err
	}
	return setEgress(ctx, engine, group.ID, false)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	id := a.Prior.ID.Get()
	if a.Changed("name", "description") {
		if _, err := engine.SDN.UpdateSecurityGroup(ctx, sdn.SecurityGroup{ID: id, Name: a.Planned.Name.Get(), Description: a.Planned.Description.Get()}); err != nil {
			return resources.Fields{}.Blame(err)
		}
	}
	if open := a.Delta().AllowAllEgress; open.IsKnown() {
		return setEgress(ctx, engine, id, open.Get())
	}
	return nil
}

func setEgress(ctx context.Context, engine *resources.Engine, id string, open bool) error {
	group, err := engine.SDN.SecurityGroup(ctx, id)
	for _, rule := range openEgress(id) {
		switch found := group.Find(rule); {
		case err != nil:
		case open && found == "":
			_, err = engine.SDN.CreateRule(ctx, rule)
		case !open && found != "":
			err = engine.SDN.DeleteRule(ctx, found)
		}
	}
	return resources.Blame(schema.At("allow_all_egress"), resources.While("changing its egress rules", err))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteSecurityGroup(ctx, a.Prior.ID.Get())
}
