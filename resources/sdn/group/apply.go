package group

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

// openEgress are the rules that a group starts with.
func openEgress(id string) []sdn.Rule {
	return []sdn.Rule{{GroupID: id, Direction: "egress", EtherType: "IPv4"}, {GroupID: id, Direction: "egress", EtherType: "IPv6"}}
}

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	group, err := e.SDN.CreateSecurityGroup(ctx, sdn.SecurityGroup{Name: a.Planned.Name.Get(), Description: a.Planned.Description.Get()})
	if err := a.Made(group.ID, err); err != nil || a.Planned.AllowAllEgress.Or(true) {
		return err
	}
	return setEgress(ctx, e, group.ID, false)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	if a.Changed(attr.Name, attr.Description) {
		want := sdn.SecurityGroup{ID: id, Name: a.Planned.Name.Get(), Description: a.Planned.Description.Get()}
		if _, err := e.SDN.UpdateSecurityGroup(ctx, want); err != nil {
			return mapping.Paths{}.Blame(err)
		}
	}
	if open := a.Delta().AllowAllEgress; open.IsKnown() {
		return setEgress(ctx, e, id, open.Get())
	}
	return nil
}

func setEgress(ctx context.Context, e engine, id string, open bool) error {
	group, err := e.SDN.SecurityGroup(ctx, id)
	for _, rule := range openEgress(id) {
		switch found := group.Find(rule); {
		case err != nil:
		case open && found == "":
			_, err = e.SDN.CreateRule(ctx, rule)
		case !open && found != "":
			err = e.SDN.DeleteRule(ctx, found)
		}
	}
	return lifecycle.Blame(attr.AllowAllEgress, lifecycle.While("changing its egress rules", err))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.SDN.DeleteSecurityGroup(ctx, a.Prior.ID.Get())
}
