package router

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/site"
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
	if gatewayChanges(&p.Change, gatewayAttr.Chassis) {
		warnOfUnknownChassis(ctx, e, p)
	}
	if p.Operation == lifecycle.Update && p.Changed(attr.Routes) && !relinks(&p.Change) {
		if err := warnOfUnreachableHops(ctx, e, p.Diagnostics, p.Planned); err != nil {
			return err
		}
	}
	if link := p.Planned.link(); link != nil && relinks(&p.Change) {
		return checkLink(ctx, e, p, link)
	}
	return nil
}

func checkLink(ctx context.Context, e engine, p *lifecycle.Plan[model], link *sdn.Gateway) error {
	id, at := p.Prior.ID.Or(p.Predecessor), paths["ip_address"]
	if err := e.SDN.CheckGateway(ctx, link, id); errors.Is(err, sdn.ErrInUse) {
		p.Warnf(at, "May be refused", "Unless this plan frees it, apply refuses the gateway: %s", lifecycle.Sentence(err))
	} else if err != nil {
		return paths.Refuse(p.Diagnostics, err)
	}
	takers, err := e.OVN.Takers(ctx, link.NetworkID, link.Address, id)
	for _, taker := range takers {
		northbound.Foresee(e.Run, p.Diagnostics, at, "this gateway or one of its rules", taker)
	}
	if errors.Is(err, ovn.ErrNotConfigured) {
		return nil
	}
	return err
}

// warnOfUnknownChassis is no error, since a host that was set up before vdsm 4.50 has a name of its own in OVN.
func warnOfUnknownChassis(ctx context.Context, e engine, p *lifecycle.Plan[model]) {
	planned := p.Planned.chassis()
	if len(planned) == 0 {
		return
	}
	hosts, _ := e.Hosts.List(ctx) // a user who cannot see them gets no warning
	for _, chassis := range planned {
		isIt := func(host site.Host) bool { return chassis.Name == host.Name || chassis.Name == host.Address }
		if len(hosts) > 0 && !slices.ContainsFunc(hosts, isIt) && !schema.IsUUID(chassis.Name) {
			p.Warnf(chassisPath, "Unknown chassis", "No host has the name or the address %q. If OVN has no such chassis either, "+
				"it carries no traffic. `ovn-sbctl show` on the engine lists them, and letter case matters.", chassis.Name)
		}
	}
}
