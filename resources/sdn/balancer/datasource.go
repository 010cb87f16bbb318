package balancer

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	RouterID, IP, Protocol schema.String
	Port                   schema.Int
	Members                schema.Set[Member]
}

var memberFacts = schema.Declare("", func(m *Member) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.IP, "ip_address", "The member's address.", schema.Computed),
		schema.Attr(&m.Port, "port", "The port that it listens on.", schema.Computed),
	}
})

// DataSource is data "zvirt_load_balancer".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_load_balancer", Noun: noun, Validate: facts.Validate,
	Schema: schema.Declare("Finds a load balancer. It needs [access to OVN](../guides/networks.md#access).", func(f *facts) schema.Fields {
		return append(f.Attributes(noun),
			schema.Attr(&f.RouterID, "router_id", "Its router. If set, narrows the lookup.", schema.Inherited, schema.UUID),
			schema.Attr(&f.IP, "ip_address", "The address that clients use.", schema.Computed),
			schema.Attr(&f.Protocol, "protocol", "The protocol.", schema.Computed),
			schema.Attr(&f.Port, "port", "The port that clients use.", schema.Computed),
			schema.Attr(&f.Members, "members", "Where connections go.", memberFacts, schema.Computed))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		all, err := onRouters(ctx, e, config.RouterID)
		found, err := lookup.Find(config.Query(noun, "Set router_id, or give its id."), all, err, func(b placed) lookup.Candidate {
			return candidate(b.Balancer)
		})
		m := fromOVN(found.routerID, found.Balancer)
		return facts{lookup.KeyOf(found.ID, found.Name), m.RouterID, m.IP, m.Protocol, m.Port, m.Members}, err
	},
}

type placed struct {
	ovn.Balancer
	routerID string
}

// onRouters lists the load balancers of one router, or for null of all.
func onRouters(ctx context.Context, e engine, routerID schema.String) (all []placed, err error) {
	routers := []sdn.Router{{ID: routerID.Get()}}
	if routerID.IsNull() {
		if routers, err = e.SDN.Routers(ctx, ""); err != nil {
			return nil, err
		}
	}
	for _, router := range routers {
		balancers, err := e.OVN.Balancers(ctx, router.ID)
		if client.UnlessGone(err) != nil {
			return nil, err
		}
		for _, balancer := range balancers {
			all = append(all, placed{balancer, router.ID})
		}
	}
	return all, nil
}
