package subnet

import (
	"context"
	"errors"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	NetworkID, CIDR, GatewayIP, DNSServer schema.String
}

func (f facts) byNetworkAlone() bool {
	return f.ID.IsNull() && f.Name.IsNull() && !f.NetworkID.IsNull()
}

// DataSource is data "zvirt_subnet".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_subnet", Noun: "subnet",
	Schema: schema.Declare("Finds a subnet of the software-defined network.", func(f *facts) schema.Fields {
		return append(f.Attributes("subnet"),
			schema.Attr(&f.NetworkID, "network_id", "The SDN network. It has one subnet, so this alone finds it too.",
				schema.Inherited, schema.UUID),
			schema.Attr(&f.CIDR, "cidr", "The range.", schema.Computed),
			schema.Attr(&f.GatewayIP, "gateway_ip", "The guests' default route, if any.", schema.Computed),
			schema.Attr(&f.DNSServer, "dns_server", "The DNS server, if any.", schema.Computed))
	}),
	Validate: func(config facts, d *schema.Diagnostics) {
		if !config.byNetworkAlone() {
			config.Validate(d)
		}
	},
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		subnets, err := e.SDN.Subnets(ctx, config.NetworkID.Get())
		if err != nil {
			return config, err
		}
		query := config.Query("subnet", "Give its id, or set network_id.")
		if config.byNetworkAlone() && len(subnets) == 0 {
			return config, errors.New("the SDN network " + config.NetworkID.Get() + " has none, or does not exist")
		} else if config.byNetworkAlone() {
			query.ID = subnets[0].ID
		}
		subnet, err := lookup.Find(query, subnets, nil, candidate)
		m := fromSDN(subnet)
		return facts{lookup.Key{ID: schema.Known(subnet.ID), Name: m.Name}, m.NetworkID, m.CIDR, m.GatewayIP, m.DNSServer}, err
	},
}
