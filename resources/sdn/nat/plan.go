package nat

import (
	"context"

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
	p.Planned.Defects = northbound.Defects{}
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
	if p.Operation == lifecycle.Update && !p.Changed(translating) && !p.Changed(attr.Name, attr.PortID, attr.Defects) {
		return nil
	}
	northbound.Need(ctx, e.OVN, nil, "a NAT rule", p.Diagnostics)
	if p.HasError() || p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace ||
		!p.Planned.isKnown() || !p.Planned.RouterID.IsKnown() {
		return nil
	}
	if !p.Changed(translating) {
		return nil
	}
	var adoptable string
	if e.AdoptExisting {
		adoptable, _ = twin(ctx, e, p.Planned) // the survey meets the same failure
	}
	return p.Planned.claim(p.Planned.ID.Or(p.Predecessor)).Check(ctx, e, p.Diagnostics, adoptable)
}
