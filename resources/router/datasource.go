package router

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	resources.Key
	GatewayNetworkID, GatewayIP schema.String
	SubnetIDs                   schema.Set[string]
}

// DataSource is data "zvirt_router".
var DataSource resources.Source = &resources.DataSource[facts]{
	Name: "zvirt_router", Noun: "router", Validate: facts.Validate,
	Schema: schema.Declare("Finds a router.", func(f *facts) []*schema.Attribute {
		return append(f.Attributes("router"),
			schema.Attr(&f.GatewayNetworkID, "gateway_network_id", "The external network, if the router has a gateway.", schema.Computed),
			schema.Attr(&f.GatewayIP, "gateway_ip", "The router's address on that network.", schema.Computed),
			schema.Attr(&f.SubnetIDs, "subnet_ids", "The subnets on which it has an interface.", schema.Computed))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config facts) (facts, error) {
		routers, err := engine.SDN.Routers(ctx, "")
		if err != nil {
			return config, err
		}
		router, err := resources.Find(config.Lookup("router", "Give its id."), routers, candidate)
		if err != nil {
			return config, err
		}
		interfaces, err := engine.SDN.Interfaces(ctx, router.ID)
		subnets := make([]string, len(interfaces))
		for i, attached := range interfaces {
			subnets[i] = attached.SubnetID
		}
		gateway := fromSDN(router).Gateway.Get()
		return facts{resources.KeyOf(router.ID, router.Name), gateway.NetworkID, gateway.IP, schema.SetOf(subnets)}, err
	},
}

type filter struct{ NamePattern schema.String }

// Listing finds routers.
var Listing resources.Lister = &resources.Listing[filter]{
	Resource: Resource, Noun: "routers",
	Filter: schema.Declare("Lists routers.", func(f *filter) []*schema.Attribute { return []*schema.Attribute{resources.NamePattern(&f.NamePattern)} }),
	Find: func(ctx context.Context, engine *resources.Engine, f filter) ([]resources.Candidate, error) {
		routers, err := engine.SDN.Routers(ctx, "")
		routers = slices.DeleteFunc(routers, func(router sdn.Router) bool { return !resources.MatchesPattern(f.NamePattern, router.Name) })
		return resources.Candidates(routers, candidate), err
	},
}
