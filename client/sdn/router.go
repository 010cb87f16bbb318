package sdn

import (
	"context"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

const routers collection[Router] = "router"

// Router is a router. Its interfaces are objects of their own.
type Router struct {
	ID, Name string
	Gateway  *Gateway
	// Routes are sorted and leave out the gateway's own default route. Nil in an update keeps them.
	Routes []Route

	enabled      bool
	gatewayRoute []Route
}

// Gateway is a router's link to an external network.
type Gateway struct {
	NetworkID string
	FixedIP
}

// Route is a static route.
type Route struct {
	Destination string `json:"destination"`
	NextHop     string `json:"nexthop"`
}

type gatewayJSON struct {
	NetworkID string    `json:"network_id"`
	SNAT      bool      `json:"enable_snat"`
	Addresses []FixedIP `json:"external_fixed_ips"`
}

// routerJSON always has admin_state_up, which an update without it resets.
type routerJSON struct {
	ID      string       `json:"id,omitempty"`
	Name    string       `json:"name,omitempty"`
	Enabled bool         `json:"admin_state_up"`
	Gateway *gatewayJSON `json:"external_gateway_info,omitempty"`
	Routes  []Route      `json:"routes,omitzero"`
}

// UnmarshalJSON reads the service's form.
func (r *Router) UnmarshalJSON(data []byte) error {
	var wire routerJSON
	err := json.Unmarshal(data, &wire)
	*r = Router{ID: wire.ID, Name: wire.Name, enabled: wire.Enabled}
	if wire.Gateway != nil && len(wire.Gateway.Addresses) > 0 {
		r.Gateway = &Gateway{wire.Gateway.NetworkID, wire.Gateway.Addresses[0]}
	}
	for _, route := range tidy(wire.Routes) {
		if r.Gateway.provides(route) {
			r.gatewayRoute = append(r.gatewayRoute, route)
		} else {
			r.Routes = append(r.Routes, route)
		}
	}
	return err
}

func (r Router) identity() string { return r.ID }

// prefix reads a range, or an address as a range of one.
func prefix(text string) netip.Prefix {
	if ip := address(text); ip.IsValid() {
		return netip.PrefixFrom(ip, ip.BitLen())
	}
	parsed, _ := netip.ParsePrefix(text)
	return parsed
}

// tidy sorts routes and spells them as the service does.
func tidy(routes []Route) []Route {
	tidied := []Route{}
	for _, route := range routes {
		if destination := prefix(route.Destination); destination.IsValid() {
			route.Destination = destination.String()
		}
		tidied = append(tidied, Route{route.Destination, spelled(route.NextHop)})
	}
	slices.SortFunc(tidied, func(a, b Route) int { return strings.Compare(a.Destination, b.Destination) })
	return tidied
}

// provides reports whether route is the default route that comes with the gateway.
func (g *Gateway) provides(route Route) bool {
	destination := prefix(route.Destination)
	return g != nil && destination.Bits() == 0 && destination.Addr().Is4() == address(g.Address).Is4()
}

func (g *Gateway) equal(other *Gateway) bool {
	if g == nil || other == nil {
		return g == other
	}
	return strings.EqualFold(g.NetworkID, other.NetworkID) && strings.EqualFold(g.SubnetID, other.SubnetID) &&
		address(g.Address) == address(other.Address)
}

// Validate returns a *client.InvalidError for what the service would apply by half.
func (r Router) Validate() error {
	for i, route := range r.Routes {
		destination, hop := prefix(route.Destination), address(route.NextHop)
		switch {
		case !destination.IsValid() || destination != destination.Masked():
			return client.Invalid("destination", "must be a range without host bits, such as 172.20.0.0/16, not %q", route.Destination)
		case !hop.IsValid() || hop.Is4() != destination.Addr().Is4():
			return client.Invalid("nexthop", "must be an address of the same IP version as %s, not %q", route.Destination, route.NextHop)
		case slices.ContainsFunc(r.Routes[:i], func(other Route) bool { return prefix(other.Destination) == destination }):
			return client.Invalid("destination", "%s has two routes, and the router keeps only one", route.Destination)
		case r.Gateway.provides(route):
			return client.Invalid("destination", "%s is already routed through the gateway; leave it out", route.Destination)
		}
	}
	return nil
}

// Router reads a router.
func (c *Client) Router(ctx context.Context, id string) (Router, error) {
	return routers.get(ctx, c, id)
}

// Routers lists the routers with a name, or all if it is empty.
func (c *Client) Routers(ctx context.Context, name string) ([]Router, error) {
	return routers.list(ctx, c, filterBy("name", name))
}

// CreateRouter makes a router with its gateway and routes.
func (c *Client) CreateRouter(ctx context.Context, want Router) (Router, error) {
	if err := want.Validate(); err != nil {
		return Router{}, err
	}
	if err := c.checkGateway(ctx, want.Gateway, ""); err != nil {
		return Router{}, err
	}
	// A bare router cannot be refused by half, and has an id by which to take it back.
	bare, err := routers.create(ctx, c, filterBy("name", want.Name), routerJSON{Name: want.Name, Enabled: true},
		func(router Router) bool { return router.Name == want.Name })
	if err != nil {
		return Router{}, err
	}
	want.ID = bare.ID
	made, err := c.UpdateRouter(ctx, want)
	if err == nil {
		return made, nil
	}
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	if left := c.DeleteRouter(ctx, bare.ID); left != nil {
		return bare, fmt.Errorf("%w; deleting the half-made router %s failed too: %s", err, bare.ID, left.Error())
	}
	return Router{}, err
}

// UpdateRouter makes router want.ID as want. A changed gateway is a new one, with
// no gateway chassis. After an error, read the router to see how far it got.
func (c *Client) UpdateRouter(ctx context.Context, want Router) (router Router, err error) {
	if err := want.Validate(); err != nil {
		return Router{}, err
	}
	err = holding[Router](ctx, c, want.ID, func() error {
		if router, err = c.Router(ctx, want.ID); err != nil {
			return err
		}
		if want.Name == "" && router.Name != "" {
			return cannotClear("name")
		}
		if want.Routes == nil {
			want.Routes = slices.DeleteFunc(slices.Clone(router.Routes), want.Gateway.provides)
		}
		if !want.Gateway.equal(router.Gateway) {
			if err := c.changeGateway(ctx, router, want.Gateway); err != nil {
				return err
			}
			if router, err = c.Router(ctx, want.ID); err != nil {
				return err
			}
		}
		routes := tidy(want.Routes)
		if want.Name == router.Name && slices.Equal(routes, router.Routes) {
			return nil
		}
		// A list without the gateway's route would delete it.
		router, err = routers.put(ctx, c, want.ID,
			routerJSON{Name: want.Name, Enabled: router.enabled, Routes: append(routes, router.gatewayRoute...)})
		return err
	})
	return router, err
}

// DeleteRouter fails with ErrInUse while the router has interfaces. The service
// would refuse too, but only after removing the gateway.
func (c *Client) DeleteRouter(ctx context.Context, id string) error {
	return holding[Router](ctx, c, id, func() error {
		attached, err := c.Interfaces(ctx, id)
		if len(attached) > 0 {
			return fmt.Errorf("router %s is %w: it has an interface on subnet %s; remove that first", id, ErrInUse, attached[0].SubnetID)
		}
		if err != nil {
			return err
		}
		return routers.remove(ctx, c, id)
	})
}
