package nat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func validate(config Model, d *schema.Diagnostics) {
	if config.isKnown() {
		_ = resources.Fields{}.Refuse(d, config.rule().Validate())
	}
}

func plan(p *resources.Plan[Model]) {
	from, to := p.Prior.rule().Type, p.Planned.rule().Type
	if p.Action == resources.Update && (p.Planned.Type.IsUnknown() || !ovn.ChangesInPlace(from, to)) {
		p.ReplaceFor("type")
	}
	// Rules that trade what only one may have can do so only by each letting go first.
	if p.Action == resources.Update && p.Changed("logical_ip") && p.Prior.rule().IsOutbound() && p.Planned.rule().IsOutbound() {
		p.ReplaceFor("logical_ip")
	}
	if p.Action == resources.Update && p.Prior.Name == nameless && !p.Owns(schema.At("name")) && p.Config.Name.IsKnown() {
		p.Planned.Name = nameless
	}
	switch {
	case p.Action == resources.Destroy:
	case p.Planned.Type.IsKnown() && to != ovn.FloatingIP:
		p.Planned.PortID = schema.String{}
	case p.Prior.PortID.IsNull() || p.Changed("type", "logical_ip"):
		p.Planned.PortID.SetUnknown()
	}
}

func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	if p.Action == resources.Update && !p.Changed(translating...) && !p.Changed("name", "port_id") {
		return nil
	}
	engine.NeedOVN(ctx, nil, "a NAT rule", p.Diagnostics)
	if p.HasError() || p.Action == resources.Destroy || p.Action == resources.Replace || !p.Planned.isKnown() || !p.Planned.RouterID.IsKnown() {
		return nil
	}
	routerID, rule := p.Planned.RouterID.Get(), p.Planned.rule()
	rule.ID = cmp.Or(rule.ID, p.Predecessor)
	if !p.Changed(translating...) {
		return nil
	}
	if other, reason := resources.Shared[ledger](engine).enter(routerID, rule); reason != "" {
		p.Errorf(schema.At("external_ip"), "Conflicting NAT rules", "This rule and %s, which is also in this plan, cannot be on one router: %s. Change one of them.", describe(other), reason)
		return nil
	}
	existing, err := engine.OVN.NATRules(ctx, routerID)
	if errors.Is(err, client.ErrNotFound) {
		p.Errorf(schema.At("router_id"), "Unknown router", "router_id is %s, but OVN has no such router. The zvirt_router data source gives the id for a name.", routerID)
		return nil
	}
	for _, other := range existing {
		adoptable := engine.AdoptExisting && translation(other) == translation(rule)
		// Only a warning, since the same plan may remove the other rule.
		if reason := ovn.Conflict(rule, other); reason != "" && other.ID != rule.ID && !adoptable {
			p.Warnf(schema.At("external_ip"), "NAT rule may be refused", "Unless this plan removes or changes %s (%s), apply refuses this rule: %s.", describe(other), other.ID, reason)
		}
	}
	return err
}

func describe(rule ovn.NAT) string {
	return fmt.Sprintf("the %s between %s and %s", rule.Label(), rule.ExternalIP, rule.LogicalIP)
}

// ledger holds the rules that this run has planned and not yet written, since each resource is planned by itself.
type ledger struct{ rules sync.Map }

type entry struct {
	routerID string
	rule     ovn.NAT
}

// enter adds a rule, unless it conflicts with another. Core may plan one resource twice, so an equal rule is not another.
func (l *ledger) enter(routerID string, rule ovn.NAT) (other ovn.NAT, reason string) {
	mine := entry{routerID, translation(rule)}
	l.rules.Store(mine, rule)
	l.rules.Range(func(key, value any) bool {
		if other = value.(ovn.NAT); key != mine && key.(entry).routerID == routerID && (rule.ID == "" || other.ID != rule.ID) {
			reason = ovn.Conflict(rule, other)
		}
		return reason == ""
	})
	if reason != "" {
		l.rules.Delete(mine)
	}
	return other, reason
}

func (l *ledger) strike(routerID string, rule ovn.NAT) {
	l.rules.Delete(entry{routerID, translation(rule)})
}
