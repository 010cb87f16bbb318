package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func validate(m model, d *schema.Diagnostics) {
	if m.PassThrough.Get() && (m.PortMirroring.Get() || m.QoSID.IsKnown() || m.Filter.Or(noFilter) != noFilter) {
		d.Errorf(schema.At("pass_through"), "Not possible with pass-through",
			`Traffic that is passed through never meets the host's bridge. Do without port_mirroring and qos_id, and set network_filter = "none".`)
	}
}

func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[model]) error {
	if p.Action == resources.Update { // it may have inherited a filter
		validate(p.Planned, p.Diagnostics)
	}
	if !p.Planned.Filter.IsKnown() || !p.Changed("network_filter") {
		return nil
	}
	filters, err := allFilters(ctx, engine)
	if err != nil {
		return err
	}
	if _, err := filterNamed(filters, p.Planned.Filter.Get()); err != nil {
		p.Errorf(schema.At("network_filter"), "No such network filter", "The profile cannot be saved, because %v", err)
	}
	return nil
}
