package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func validate(m model, d *schema.Diagnostics) {
	if m.PassThrough.Get() && (m.PortMirroring.Get() || m.QoSID.IsKnown() || m.Filter.Or(noFilter) != noFilter) {
		d.Errorf(attr.PassThrough, "Not possible with pass-through",
			`Traffic that is passed through never meets the host's bridge. `+
				`Do without port_mirroring and qos_id, and set network_filter = "none".`)
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Update { // it may have inherited a filter
		validate(p.Planned, p.Diagnostics)
	}
	if !p.Planned.Filter.IsKnown() || !p.Changed(attr.Filter) {
		return nil
	}
	filters, err := allFilters(ctx, e)
	if err != nil {
		return err
	}
	if _, err := filterNamed(filters, p.Planned.Filter.Get()); err != nil {
		p.Errorf(attr.Filter, "No such network filter", "The profile cannot be saved, because %v", err)
	}
	return nil
}
