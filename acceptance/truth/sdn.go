package truth

import (
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/sdn"
)

// sdn returns what the northbound database holds.
func (r *reading) sdn() sdn.Snapshot {
	snapshot, err := r.sim.SDN.Snapshot()
	r.must(err)
	return snapshot
}

func find[T any](items []T, matches func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return item, false
}

func subnetOf(db sdn.Snapshot, port sdn.Port) string {
	found, _ := find(db.Subnets, func(s sdn.Subnet) bool { return s.NetworkID == port.NetworkID })
	return found.ID
}

func sdnNetwork(r *reading) bool {
	held, exists := find(r.sdn().Networks, func(n sdn.Network) bool { return n.ID == r.id })
	r.put("name", held.Name)
	r.put("physical_network", held.PhysicalNetwork)
	r.number("mtu", int64(held.MTU))
	r.number("vlan_id", int64(held.VLAN))
	r.flag("port_security_enabled", held.Secured)
	r.set("cluster_ids", nil)
	for at, id := range r.sim.SDNCopies() {
		if id != r.id {
			continue
		}
		attached, _ := clustersOf(r, path.Base(at))
		r.set("cluster_ids", attached)
		r.put("engine_network_id", path.Base(at))
		profile := r.get(at + "/vnicprofiles").Get("vnic_profile/@id")
		r.put("vnic_profile_id", profile)
		r.count("vnic_profile_ids", len(attached))
		for _, cluster := range attached {
			r.put("vnic_profile_ids."+cluster, profile)
		}
	}
	return exists
}

func subnet(r *reading) bool {
	held, exists := find(r.sdn().Subnets, func(s sdn.Subnet) bool { return s.ID == r.id })
	r.put("name", held.Name)
	r.put("network_id", held.NetworkID)
	r.put("cidr", held.CIDR)
	r.put("gateway_ip", held.GatewayIP)
	r.put("dns_server", held.DNSServer)
	return exists
}

func sdnPort(r *reading, prefix, nicID string) {
	r.trust(strings.TrimSuffix(prefix, "sdn_port.") + "defects")
	db := r.sdn()
	port, exists := db.PortOf(nicID)
	if !exists {
		return
	}
	r.flag(prefix+"mac_learning", port.MACLearning)
	r.flag(prefix+"security_groups_enabled", port.Filtered)
	r.set(prefix+"security_group_ids", port.Groups)
	r.put(prefix+"fixed_ip.subnet_id", subnetOf(db, port))
	if !port.Dynamic {
		r.put(prefix+"fixed_ip.ip_address", port.IP)
	}
}

func securityGroup(r *reading) bool {
	held, exists := find(r.sdn().Groups, func(g sdn.Group) bool { return g.ID == r.id })
	r.put("name", held.Name)
	r.put("description", held.Description)
	isOpen := func(version string) bool {
		return slices.ContainsFunc(held.Rules, func(rule sdn.Rule) bool {
			return rule.Direction == "egress" && strings.HasSuffix(rule.Match, "&& "+version)
		})
	}
	r.flag("allow_all_egress", isOpen("ip4") && isOpen("ip6"))
	return exists
}

// securityRule asks the service, whose fields are named as the attributes are.
func securityRule(r *reading) bool {
	var reply struct {
		Rules []map[string]json.RawMessage `json:"security_group_rules"`
	}
	r.must(r.sim.SDN.Call(http.MethodGet, "security-group-rules", nil, &reply))
	rule, exists := find(reply.Rules, func(rule map[string]json.RawMessage) bool { return string(rule["id"]) == `"`+r.id+`"` })
	for field, value := range rule {
		r.put(field, strings.Trim(string(value), `"`))
	}
	return exists
}
