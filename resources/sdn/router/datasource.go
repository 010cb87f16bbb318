package router

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	GatewayNetworkID, GatewayIP schema.String
	SubnetIDs                   schema.Set[string]
}

// DataSource is data "zvirt_router".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_router", Noun: "router", Validate: facts.Validate,
	Schema: schema.Declare("Finds a router.", func(f *facts) schema.Fields {
		return append(f.Attributes("router"),
			schema.Attr(&f.GatewayNetworkID, "gateway_network_id", "The external network, if the router has a gateway.", schema.Computed),
			schema.Attr(&f.GatewayIP, "gateway_ip", "The router's address on that network.", schema.Computed),
			schema.Attr(&f.SubnetIDs, "subnet_ids", "The subnets on which it has an interface.", schema.Computed))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		routers, err := e.SDN.Routers(ctx, "")
		router, err := lookup.Find(config.Query("router", "Give its id."), routers, err, candidate)
		if err != nil {
			return config, err
		}
		interfaces, err := e.SDN.Interfaces(ctx, router.ID)
		subnets := make([]string, len(interfaces))
		for i, attached := range interfaces {
			subnets[i] = attached.SubnetID
		}
		gateway := fromSDN(router).Gateway.Get()
		return facts{lookup.KeyOf(router.ID, router.Name), gateway.NetworkID, gateway.IP, schema.SetOf(subnets)}, err
	},
}

// Listing finds routers.
var Listing = named.Listing(Resource, "routers", "Lists routers.", func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
	routers, err := e.SDN.Routers(ctx, "")
	return lookup.Candidates(routers, candidate), err
})
