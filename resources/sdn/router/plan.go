package router

import (
	"context"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	_ = paths.Refuse(d, sdn.Router{Gateway: config.link(), Routes: config.routes()}.Validate())
	_ = paths.Refuse(d, ovn.ValidateChassis(config.chassis()))
}

// gatewayChanges reports whether any of some attributes of the gateway changes, or may.
func gatewayChanges(c *lifecycle.Change[model], fields ...schema.Field) bool {
	changed := gatewaySchema.Changed(c.Prior.Gateway.Get(), c.Planned.Gateway.Get())
	return c.Planned.Gateway.IsUnknown() || changed.Has(fields...)
}

// relinks reports whether the gateway is added, removed or made anew, which loses its chassis.
func relinks(c *lifecycle.Change[model]) bool {
	return gatewayChanges(c, gatewayAttr.NetworkID, gatewayAttr.Address)
}

// writesChassis reports whether the change needs OVN.
func writesChassis(c *lifecycle.Change[model]) bool {
	if relinks(c) {
		return len(c.Planned.Gateway.Get().Chassis.Items()) > 0
	}
	return gatewayChanges(c, gatewayAttr.Chassis) && len(c.Prior.chassis())+len(c.Planned.Gateway.Get().Chassis.Items()) > 0
}

func plan(p *lifecycle.Plan[model]) {
	if !p.Planned.Gateway.IsKnown() || !relinks(&p.Change) {
		return
	}
	gateway := p.Planned.Gateway.Get()
	if p.Operation == lifecycle.Update && p.Prior.memo.ChassisUnread && !gateway.Chassis.IsUnknown() && len(gateway.Chassis.Items()) == 0 {
		p.Errorf(chassisPath, "OVN access needed", "Moving the gateway drops its chassis, and those of router %s have never been read. "+
			"Set ovn_cert_file and ovn_key_file in the provider block, plan with a refresh, "+
			"and list in gateway_chassis the hosts that the plan shows.", p.Prior.ID.Get())
	}
	gateway.MAC.SetUnknown()
	if gateway.IP = gateway.Address.Get().IP; !gateway.IP.IsKnown() {
		gateway.IP.SetUnknown()
	}
	p.Planned.Gateway = schema.Known(gateway)
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Destroy {
		return nil
	}
	if writesChassis(&p.Change) {
		northbound.Need(ctx, e.OVN, chassisPath, "gateway_chassis", p.Diagnostics)
	}
	if link := p.Planned.link(); link != nil && relinks(&p.Change) {
		return paths.Refuse(p.Diagnostics, e.SDN.CheckFixedIP(ctx, link.NetworkID, link.FixedIP))
	}
	return nil
}
