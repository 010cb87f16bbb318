package balancer

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.IP.IsKnown() && config.Port.IsKnown() {
		_ = paths.Refuse(d, config.toOVN("").Validate())
	}
}

func plan(p *lifecycle.Plan[model]) { p.Planned.Defects = northbound.Defects{} }

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Update && len(p.Changes().Without(attr.Timeouts)) == 0 {
		return nil
	}
	northbound.Need(ctx, e.OVN, nil, "a load balancer", p.Diagnostics)
	if p.HasError() || p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace ||
		declared.Unknown(p.Planned).Has(serving) || !p.Changed(serving, attr.Members) {
		return nil
	}
	var adoptable string
	if e.AdoptExisting {
		adoptable, _ = twin(ctx, e, p.Planned) // the survey meets the same failure
	}
	return p.Planned.claim(p.Planned.ID.Or(p.Predecessor)).Check(ctx, e, p.Diagnostics, adoptable)
}
