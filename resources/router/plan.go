package router

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func validate(config Model, d *schema.Diagnostics) {
	_ = fields.Refuse(d, sdn.Router{Gateway: config.link(), Routes: config.routes()}.Validate())
	_ = fields.Refuse(d, ovn.ValidateChassis(config.chassis()))
}

// gatewayChanges reports whether any of the gateway's named attributes changes, or may.
func gatewayChanges(c *resources.Change[Model], names ...string) bool {
	changed := gatewaySchema.Changed(c.Prior.Gateway.Get(), c.Planned.Gateway.Get())
	return c.Planned.Gateway.IsUnknown() || slices.ContainsFunc(changed, func(name string) bool { return slices.Contains(names, name) })
}

// relinks reports whether the gateway is added, removed or made anew, which loses its chassis.
func relinks(c *resources.Change[Model]) bool {
	return gatewayChanges(c, "network_id", "external_fixed_ips")
}

// writesChassis reports whether the change needs OVN.
func writesChassis(c *resources.Change[Model]) bool {
	if relinks(c) {
		return len(c.Planned.Gateway.Get().Chassis.Items()) > 0
	}
	return gatewayChanges(c, "gateway_chassis") && len(c.Prior.chassis())+len(c.Planned.Gateway.Get().Chassis.Items()) > 0
}

func plan(p *resources.Plan[Model]) {
	if !p.Planned.Gateway.IsKnown() || !relinks(&p.Change) {
		return
	}
	gateway := p.Planned.Gateway.Get()
	if p.Action == resources.Update && p.Prior.memo.ChassisUnread && !gateway.Chassis.IsUnknown() && len(gateway.Chassis.Items()) == 0 {
		p.Errorf(chassisPath, "OVN access needed", "Moving the gateway drops its chassis, and those of router %s have never been read. "+
			"Set ovn_cert_file and ovn_key_file in the provider block, plan with a refresh, and list in gateway_chassis the hosts that the plan shows.", p.Prior.ID.Get())
	}
	gateway.MAC.SetUnknown()
	if gateway.IP = gateway.Address.Get().IP; !gateway.IP.IsKnown() {
		gateway.IP.SetUnknown()
	}
	p.Planned.Gateway = schema.Known(gateway)
}

func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	if p.Action == resources.Destroy {
		return nil
	}
	if writesChassis(&p.Change) {
		engine.NeedOVN(ctx, chassisPath, "gateway_chassis", p.Diagnostics)
	}
	if link := p.Planned.link(); link != nil && relinks(&p.Change) {
		return fields.Refuse(p.Diagnostics, engine.SDN.CheckFixedIP(ctx, link.NetworkID, link.FixedIP))
	}
	return nil
}
