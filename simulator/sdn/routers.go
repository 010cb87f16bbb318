package sdn

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/google/uuid"
)

const gatewayPort = "ovirt_gateway_port"

// Route is a static route.
type Route struct {
	Destination string `json:"destination"`
	NextHop     string `json:"nexthop"`
}

func (r Route) isDefault() bool { return r.Destination == "0.0.0.0/0" || r.Destination == "::/0" }

type gatewayInput struct {
	NetworkID string    `json:"network_id"`
	SNAT      *bool     `json:"enable_snat"`
	FixedIPs  []fixedIP `json:"external_fixed_ips"`
}

type routerInput struct {
	Name    string       `json:"name"`
	Enabled *bool        `json:"admin_state_up"`
	Gateway gatewayInput `json:"external_gateway_info"`
	Routes  []Route      `json:"routes"`
}

func (r routerInput) hasGateway() bool {
	return r.Gateway.NetworkID != "" || r.Gateway.SNAT != nil || r.Gateway.FixedIPs != nil
}

func (db *state) decodeRouter(in input) (wanted routerInput, err error) {
	if err := in.decode(&wanted); err != nil {
		return wanted, err
	}
	for _, route := range wanted.Routes {
		if route.Destination == "" || route.NextHop == "" {
			return wanted, badRequest("Static route must have destination and nexthop specified.")
		}
	}
	if !wanted.hasGateway() {
		return wanted, nil
	}
	if slices.ContainsFunc(wanted.Routes, Route.isDefault) {
		return wanted, badRequest("A default static route can not be added when an external  gateway is defined on a router.")
	}
	return wanted, db.checkGateway(wanted.Gateway)
}

func (db *state) checkGateway(gateway gatewayInput) error {
	switch {
	case gateway.SNAT == nil || *gateway.SNAT:
		return refuse(http.StatusNotImplemented, "enable_snat must set be false")
	case gateway.NetworkID == "":
		return badRequest("network_id missing in the external gateway information.")
	case len(gateway.FixedIPs) == 0:
		return badRequest("external_fixed_ips missing in the external gateway information.")
	case len(gateway.FixedIPs) > 1 || gateway.FixedIPs[0].SubnetID == "" || gateway.FixedIPs[0].Address == "":
		return badRequest("external_fixed_ips must have exactly one element, with subnet_id and ip_address.")
	}
	network, fixed := db.switches[gateway.NetworkID], gateway.FixedIPs[0]
	if network == nil || db.subnetOf(network) == nil {
		return crash("'NoneType' object has no attribute 'external_ids'")
	}
	switch subnet := db.subnetOf(network); {
	case subnet.UUID != fixed.SubnetID:
		return badRequest("Subnet %s does not belong to network %s", fixed.SubnetID, network.UUID)
	case subnet.gateway() == "":
		return badRequest("Subnet %s cannot be used as external gateway, since it does not have a default gateway defined", subnet.UUID)
	}
	return db.checkFree(network, fixed.Address)
}

func (db *state) router(id string) (*routerRow, error) {
	if router := db.routers[strings.ToLower(id)]; router != nil {
		return router, nil
	}
	return nil, notFound("Router %s does not exist", id)
}

// gatewayOf returns nil for a router without a gateway.
func (db *state) gatewayOf(router *routerRow) *portRow {
	port, _ := db.port(router.ExternalIDs[gatewayPort])
	return port
}

func (db *state) routesOf(router *routerRow) []Route {
	routes := []Route{}
	for _, route := range db.routes.pick(router.Routes) {
		routes = append(routes, Route{route.Prefix, route.NextHop})
	}
	return routes
}

var errNoSubnet = crash("'NoneType' object has no attribute 'uuid'")

func (db *state) renderRouter(router *routerRow) (object, error) {
	out := object{
		"id": router.UUID, "name": router.Name, "admin_state_up": router.Enabled == nil || *router.Enabled, "status": "ACTIVE",
		"tenant_id": tenantID, "external_gateway_info": nil, "routes": db.routesOf(router),
	}
	if port := db.gatewayOf(router); port != nil {
		network := db.networkOf(port)
		subnet := db.subnetOf(network)
		if subnet == nil {
			return nil, errNoSubnet
		}
		out["external_gateway_info"] = gatewayInput{network.UUID, new(false), []fixedIP{{subnet.UUID, db.portIP(port)}}}
	}
	return out, nil
}

func (db *state) listRouters() ([]object, error) { return renderAll(db.routers.all(), db.renderRouter) }

func (db *state) readRouter(id string) (object, error) {
	router, err := db.router(id)
	if err != nil {
		return nil, err
	}
	return db.renderRouter(router)
}

func (db *state) createRouter(in input) (object, error) {
	wanted, err := db.decodeRouter(in)
	if err != nil {
		return nil, err
	}
	router := &routerRow{
		UUID: uuid.NewString(), Name: wanted.Name, Enabled: cmp.Or(wanted.Enabled, new(true)),
		ExternalIDs: map[string]string{},
	}
	db.routers[router.UUID] = router
	if wanted.hasGateway() {
		if err := db.addGateway(router, wanted.Gateway); err != nil {
			return nil, err
		}
	}
	if err := db.addRoutes(router, wanted.Routes...); err != nil {
		return nil, err
	}
	return db.renderRouter(router)
}

func (db *state) updateRouter(id string, in input) (object, error) {
	wanted, err := db.decodeRouter(in)
	if err != nil {
		return nil, err
	}
	router, err := db.router(id)
	if err != nil {
		return nil, err
	}
	if wanted.Routes != nil {
		db.dropRoutes(router, func(route Route) bool { return !slices.Contains(wanted.Routes, route) })
		if err := db.addRoutes(router, wanted.Routes...); err != nil {
			return nil, err
		}
	}
	if port := db.gatewayOf(router); port != nil && wanted.hasGateway() {
		// The real service looks the port's id up as a row UUID.
		return nil, notFound("Cannot find Logical_Switch_Port with uuid=%s", port.Name)
	}
	router.Name, router.Enabled = cmp.Or(wanted.Name, router.Name), cmp.Or(wanted.Enabled, new(true))
	if wanted.hasGateway() {
		if err := db.addGateway(router, wanted.Gateway); err != nil {
			return nil, err
		}
	}
	return db.renderRouter(router)
}

func (db *state) addGateway(router *routerRow, gateway gatewayInput) error {
	network, ip := db.switches[gateway.NetworkID], gateway.FixedIPs[0].Address
	subnet := db.subnetOf(network)
	network.OtherConfig[excludedIPs] = strings.TrimSpace(network.OtherConfig[excludedIPs] + " " + ip)
	port := db.newPort(network, routerPortName)
	db.connect(router, port, gatewayOwner, ip, subnet)
	router.ExternalIDs[gatewayPort] = port.Name
	everywhere := "0.0.0.0/0"
	if subnet.isIPv6() {
		everywhere = "::/0"
	}
	if slices.ContainsFunc(db.routesOf(router), func(route Route) bool { return route.Destination == everywhere }) {
		return crash("Route %s already exists on router %s", everywhere, router.UUID)
	}
	return db.addRoutes(router, Route{everywhere, subnet.gateway()})
}

// addRoutes keeps one next hop per destination.
func (db *state) addRoutes(router *routerRow, routes ...Route) error {
	for _, route := range routes {
		if ip, err := netip.ParseAddr(route.Destination); err == nil {
			route.Destination = netip.PrefixFrom(ip, ip.BitLen()).String()
		}
		if _, err := netip.ParsePrefix(route.Destination); err != nil {
			return crash("invalid IPNetwork %s", route.Destination)
		}
		if _, err := netip.ParseAddr(route.NextHop); err != nil {
			return crash("failed to detect a valid IP address from '%s'", route.NextHop)
		}
		if slices.Contains(db.routesOf(router), route) {
			continue
		}
		db.dropRoutes(router, func(old Route) bool { return old.Destination == route.Destination })
		row := &routeRow{UUID: uuid.NewString(), Prefix: route.Destination, NextHop: route.NextHop}
		db.routes[row.UUID], router.Routes = row, with(router.Routes, row.UUID)
	}
	return nil
}

func (db *state) dropRoutes(router *routerRow, match func(Route) bool) {
	for _, row := range db.routes.pick(router.Routes) {
		if match(Route{row.Prefix, row.NextHop}) {
			router.Routes = without(router.Routes, row.UUID)
			delete(db.routes, row.UUID)
		}
	}
}

// deleteRouter removes the gateway before it checks for interfaces.
func (db *state) deleteRouter(id string) error {
	router, err := db.router(id)
	if err != nil {
		return err
	}
	if port := db.gatewayOf(router); port != nil {
		if _, err := db.disconnect(router, port); err != nil {
			return err
		}
	}
	if len(router.Ports) > 0 {
		return refuse(http.StatusConflict, "Router %s still has ports", id)
	}
	delete(db.routers, router.UUID)
	return nil
}
