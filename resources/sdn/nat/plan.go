package nat

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.isKnown() {
		_ = mapping.Paths{}.Refuse(d, config.rule().Validate())
	}
}

func plan(p *lifecycle.Plan[model]) {
	from, to := p.Prior.rule().Type, p.Planned.rule().Type
	if p.Operation == lifecycle.Update && (p.Planned.Type.IsUnknown() || !ovn.ChangesInPlace(from, to)) {
		p.ReplaceFor(attr.Type)
	}
	// Rules that trade what only one may have can do so only by each letting go first.
	if p.Operation == lifecycle.Update && p.Changed(attr.LogicalIP) && p.Prior.rule().IsOutbound() && p.Planned.rule().IsOutbound() {
		p.ReplaceFor(attr.LogicalIP)
	}
	if p.Operation == lifecycle.Update && p.Prior.Name == nameless && !p.Owns(attr.Name) && p.Config.Name.IsKnown() {
		p.Planned.Name = nameless
	}
	switch {
	case p.Operation == lifecycle.Destroy:
	case p.Planned.Type.IsKnown() && to != ovn.FloatingIP:
		p.Planned.PortID = schema.String{}
	case p.Prior.PortID.IsNull() || p.Changed(attr.Type, attr.LogicalIP):
		p.Planned.PortID.SetUnknown()
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Update && !p.Changed(translating) && !p.Changed(attr.Name, attr.PortID) {
		return nil
	}
	northbound.Need(ctx, e.OVN, nil, "a NAT rule", p.Diagnostics)
	if p.HasError() || p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace ||
		!p.Planned.isKnown() || !p.Planned.RouterID.IsKnown() {
		return nil
	}
	routerID, rule := p.Planned.RouterID.Get(), p.Planned.rule()
	rule.ID = cmp.Or(rule.ID, p.Predecessor)
	if !p.Changed(translating) {
		return nil
	}
	if other, reason := enter(e.Run, routerID, rule); reason != "" {
		p.Errorf(attr.ExternalIP, "Conflicting NAT rules", "This rule and %s, which is also in this plan, "+
			"cannot be on one router: %s. Change one of them.", describe(other), reason)
		return nil
	}
	existing, err := e.OVN.NATRules(ctx, routerID)
	if errors.Is(err, client.ErrNotFound) {
		p.Errorf(attr.RouterID, "Unknown router", "router_id is %s, but OVN has no such router. "+
			"The zvirt_router data source gives the id for a name.", routerID)
		return nil
	}
	for _, other := range existing {
		adoptable := e.AdoptExisting && translation(other) == translation(rule)
		// Only a warning, since the same plan may remove the other rule.
		if reason := ovn.Conflict(rule, other); reason != "" && other.ID != rule.ID && !adoptable {
			p.Warnf(attr.ExternalIP, "NAT rule may be refused", "Unless this plan removes or changes %s (%s), "+
				"apply refuses this rule: %s.", describe(other), other.ID, reason)
		}
	}
	return err
}

func describe(rule ovn.NAT) string {
	return fmt.Sprintf("the %s between %s and %s", rule.Label(), rule.ExternalIP, rule.LogicalIP)
}

// unwritten holds the rules that this run has planned and not yet written, since each resource is planned by itself.
var unwritten lifecycle.Facts[entry, ovn.NAT]

type entry struct {
	routerID string
	rule     ovn.NAT
}

// enter adds a rule, unless it conflicts with another. Core may plan one resource twice, so an equal rule is not another.
func enter(run *lifecycle.Run, routerID string, rule ovn.NAT) (other ovn.NAT, reason string) {
	mine := entry{routerID, translation(rule)}
	unwritten.With(run, func(rules map[entry]ovn.NAT) {
		delete(rules, mine)
		for key, planned := range rules {
			if reason == "" && key.routerID == routerID && (rule.ID == "" || planned.ID != rule.ID) {
				other, reason = planned, ovn.Conflict(rule, planned)
			}
		}
		if reason == "" {
			rules[mine] = rule
		}
	})
	return other, reason
}
