package truth

import (
	"cmp"
	"net"
	"path"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/sdn"
)

func router(r *reading) bool {
	db := r.sdn()
	held, exists := find(db.Routers, func(router sdn.Router) bool { return router.ID == r.id })
	r.put("name", held.Name)
	// The default route comes with the gateway.
	routes := slices.DeleteFunc(held.Routes, func(route sdn.Route) bool { return route.Destination == "0.0.0.0/0" })
	r.count("routes", len(routes))
	for _, route := range routes {
		r.put("routes."+route.Destination+".destination", route.Destination)
		r.put("routes."+route.Destination+".nexthop", route.NextHop)
	}
	if port, found := find(db.Ports, func(p sdn.Port) bool { return p.ID == held.GatewayPortID }); found {
		r.put("gateway.network_id", port.NetworkID)
		r.trust("gateway.mac_address") // the simulator does not tell it; make test-ovn sends packets to it
		r.put("gateway.ip", held.GatewayIP)
		r.put("gateway.external_fixed_ips.ip_address", held.GatewayIP)
		r.put("gateway.external_fixed_ips.subnet_id", subnetOf(db, port))
	}
	r.count("gateway.gateway_chassis", len(held.Chassis))
	for _, chassis := range held.Chassis {
		prefix := "gateway.gateway_chassis." + chassis.ChassisName + "."
		r.put(prefix+"chassis_name", chassis.ChassisName)
		r.number(prefix+"priority", int64(chassis.Priority))
	}
	return exists
}

func routerInterface(r *reading) bool {
	db := r.sdn()
	port, exists := find(db.Ports, func(p sdn.Port) bool { return p.ID == path.Base(r.id) })
	r.put("router_id", port.DeviceID)
	r.put("subnet_id", subnetOf(db, port))
	r.put("ip_address", port.IP)
	return exists
}

func nat(r *reading) bool {
	id := path.Base(r.id)
	for _, router := range r.sdn().Routers {
		r.put("router_id", router.ID)
		if row, found := find(router.NAT, func(row sdn.NAT) bool { return row.UUID == id }); found {
			translation(r, row)
			return true
		}
		if row, found := find(router.LoadBalancers, func(row sdn.LoadBalancer) bool { return row.UUID == id }); found {
			forwarding(r, row)
			return true
		}
	}
	return false
}

func translation(r *reading, row sdn.NAT) {
	r.put("name", row.ExternalIDs["name"])
	r.put("external_ip", row.ExternalIP)
	r.put("logical_ip", row.LogicalIP)
	switch {
	case row.LogicalPort != nil:
		r.put("type", "fip")
		r.put("port_id", *row.LogicalPort)
	case row.Type == "dnat_and_snat":
		r.put("type", "nat")
	default:
		r.put("type", row.Type)
	}
}

func forwarding(r *reading, row sdn.LoadBalancer) {
	r.put("name", cmp.Or(row.ExternalIDs["name"], row.Name))
	r.put("type", "pat")
	if row.Protocol != nil {
		r.put("protocol", *row.Protocol)
	}
	for external, logical := range row.VIPs {
		for side, address := range map[string]string{"external": external, "logical": logical} {
			ip, port, err := net.SplitHostPort(address)
			r.must(err)
			r.put(side+"_ip", ip)
			r.put(side+"_port", port)
		}
	}
}

func loadBalancer(r *reading) bool {
	db := r.sdn()
	for _, router := range db.Routers {
		row, found := find(router.LoadBalancers, func(row sdn.LoadBalancer) bool { return row.UUID == r.id })
		if !found {
			continue
		}
		r.put("router_id", router.ID)
		r.put("name", row.ExternalIDs["name"])
		r.put("protocol", *row.Protocol)
		r.flag("session_affinity", slices.Contains(row.SelectionFields, "ip_src"))
		for vip, members := range row.VIPs {
			r.endpoint("", vip)
			all := strings.Fields(strings.ReplaceAll(members, ",", " "))
			r.count("members", len(all))
			for _, member := range all {
				ip, _, _ := net.SplitHostPort(member) // endpoint checks it
				r.endpoint("members."+ip+".", member)
			}
		}
		if check, has := find(db.HealthChecks, func(c sdn.HealthCheck) bool { return slices.Contains(row.HealthChecks, c.UUID) }); has {
			for option, unit := range map[string]string{"interval": "s", "timeout": "s", "success_count": "", "failure_count": ""} {
				r.put("health_check."+option, check.Options[option]+unit)
			}
			r.set("health_check.source_ips", strings.Fields(row.ExternalIDs["zvirt_probe_sources"]))
		}
		return true
	}
	return false
}

func (r *reading) endpoint(prefix, text string) {
	ip, port, err := net.SplitHostPort(text)
	r.must(err)
	r.put(prefix+"ip_address", ip)
	r.put(prefix+"port", port)
}
