package group

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

// openEgress are the rules that a group starts with.
func openEgress(id string) []sdn.Rule {
	return []sdn.Rule{{GroupID: id, Direction: "egress", EtherType: "IPv4"}, {GroupID: id, Direction: "egress", EtherType: "IPv6"}}
}

// dhcpRequests are the rules that a closed group has instead. Their addresses have no prefix length, so
// no zvirt_security_group_rule is the same. The service gives DHCP no address that a guest could renew at.
func dhcpRequests(id string) []sdn.Rule {
	request := func(etherType, to string, port int) sdn.Rule {
		return sdn.Rule{
			GroupID: id, Direction: "egress", EtherType: etherType, Protocol: "udp", PortMin: port, PortMax: port, RemotePrefix: to,
		}
	}
	return []sdn.Rule{request("IPv4", "255.255.255.255", 67), request("IPv6", "ff02::1:2", 547)}
}

func missing(group sdn.SecurityGroup, rules []sdn.Rule) []sdn.Rule {
	return slices.DeleteFunc(rules, func(rule sdn.Rule) bool { return group.Find(rule) != "" })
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
	if a.Changed(attr.Defects) {
		return exchangeRules(ctx, e, id, dhcpRequests(id), nil)
	}
	return nil
}

func setEgress(ctx context.Context, e engine, id string, open bool) error {
	if open {
		return exchangeRules(ctx, e, id, openEgress(id), dhcpRequests(id))
	}
	return exchangeRules(ctx, e, id, dhcpRequests(id), openEgress(id))
}

// exchangeRules adds before it deletes, so that DHCP works throughout.
func exchangeRules(ctx context.Context, e engine, id string, wanted, unwanted []sdn.Rule) error {
	group, err := e.SDN.SecurityGroup(ctx, id)
	for _, rule := range missing(group, wanted) {
		if err == nil {
			_, err = e.SDN.CreateRule(ctx, rule)
		}
	}
	for _, rule := range unwanted {
		if found := group.Find(rule); err == nil && found != "" {
			err = e.SDN.DeleteRule(ctx, found)
		}
	}
	return lifecycle.Blame(attr.AllowAllEgress, lifecycle.While("changing its egress rules", err))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := e.Orphans.Delete(ctx, "", isIn(a.Prior.ID.Get())); err != nil {
		return err
	}
	return e.SDN.DeleteSecurityGroup(ctx, a.Prior.ID.Get())
}
