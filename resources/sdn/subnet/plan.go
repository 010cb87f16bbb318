package subnet

import (
	"context"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

// plan judges only what is to be written, since the service may hold anything.
func plan(p *lifecycle.Plan[model]) {
	p.Planned.Defects = northbound.Defects{}
	written := p.Config
	if p.Operation == lifecycle.Update {
		written = p.Delta()
	}
	if written.CIDR = p.Planned.CIDR; written.CIDR.IsKnown() {
		_ = mapping.Paths{}.Refuse(p.Diagnostics, written.toSDN("").Validate())
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	planned := p.Planned.toSDN("")
	if p.Operation == lifecycle.Update && planned.NeedsOVN() && p.Changed(attr.Name, attr.GatewayIP, attr.DNSServer) {
		if err := e.OVN.Reach(ctx); err != nil {
			p.Errorf(nil, "OVN access needed", "The SDN service stops DHCPv6 whenever it changes an IPv6 subnet. "+
				"Taint the subnet to have it replaced instead, or let the provider mend that in OVN. There is %s", lifecycle.Sentence(err))
		}
	}
	if p.Operation != lifecycle.Destroy && p.Changed(attr.GatewayIP) && ovn.IsGatewayExposed(planned.CIDR, planned.GatewayIP) &&
		e.OVN.Reach(ctx) != nil {
		p.Warnf(attr.GatewayIP, "Gateway not reserved", "Until a router has %s, OVN may give it to a VM. "+
			"Use the first address of the range, or give the provider OVN access.", planned.GatewayIP)
	}
	return checkReplacement(ctx, e, p)
}
