package ovn

import (
	"cmp"
	"maps"
	"net"
	"net/netip"
	"strconv"

	"github.com/google/uuid"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

// A PAT rule is a load balancer with one backend, since a NAT row has no ports.
// Every other rule is a NAT row.

const (
	nameKey     = "name"
	dnatAndSNAT = "dnat_and_snat"
)

func (r natRow) rule() NAT {
	rule := NAT{ID: r.UUID, Name: r.ExternalIDs[nameKey], Type: NATType(r.Type), ExternalIP: r.ExternalIP, LogicalIP: r.LogicalIP}
	if r.Type == dnatAndSNAT {
		rule.Type = OneToOne
		// OVN moves the rule to the port's host only when it has both.
		if r.LogicalPort != nil && r.ExternalMAC != nil {
			rule.Type, rule.PortID = FloatingIP, *r.LogicalPort
		}
	}
	return rule
}

func splitEndpoint(text string) (ip string, port int) {
	ip, digits, err := net.SplitHostPort(text)
	if err != nil {
		return text, 0
	}
	port, _ = strconv.Atoi(digits)
	return ip, port
}

// claims describes each virtual address as the rule that would take the same traffic.
func (r balancerRow) claims() []NAT {
	var rules []NAT
	for vip, backends := range r.VIPs {
		rule := NAT{ID: r.UUID, Name: cmp.Or(r.ExternalIDs[nameKey], r.Name), Type: DNAT}
		if rule.ExternalIP, rule.ExternalPort = splitEndpoint(vip); rule.ExternalPort != 0 {
			rule.Type, rule.Protocol = PAT, cmp.Or(valueOf(r.Protocol), "tcp")
		}
		if _, err := netip.ParseAddrPort(backends); err == nil {
			rule.LogicalIP, rule.LogicalPort = splitEndpoint(backends)
		}
		rules = append(rules, rule)
	}
	return rules
}

// rule is false for a load balancer that does more than forward one port.
func (r balancerRow) rule() (NAT, bool) {
	claims := r.claims()
	if len(claims) != 1 || claims[0].Type != PAT || claims[0].LogicalIP == "" {
		return NAT{}, false
	}
	return claims[0], true
}

// home is the rule's table, and the router's column that refers to it.
func (n NAT) home() (table, column string) {
	if n.Type == PAT {
		return balancerTable, "load_balancer"
	}
	return natTable, "nat"
}

// columns are those that we manage. externalIDs are the row's present ones, which stay.
func (n NAT) columns(externalIDs map[string]string, externalMAC string) ovsdb.Row {
	labels := map[string]string{}
	maps.Copy(labels, externalIDs)
	if labels[nameKey] = n.Name; n.Name == "" {
		delete(labels, nameKey)
	}
	row := ovsdb.Row{"external_ids": mapOf(labels)}
	if n.Type == PAT {
		join := func(ip string, port int) string { return net.JoinHostPort(ip, strconv.Itoa(port)) }
		row["name"], row["protocol"] = n.Name, setOf(n.Protocol)
		row["vips"] = mapOf(map[string]string{join(n.ExternalIP, n.ExternalPort): join(n.LogicalIP, n.LogicalPort)})
		return row
	}
	row["type"], row["external_ip"], row["logical_ip"] = string(n.Type), n.ExternalIP, n.LogicalIP
	row["logical_port"], row["external_mac"] = setOf[string](), setOf[string]()
	if n.isOneToOne() {
		row["type"] = dnatAndSNAT
	}
	if n.Type == FloatingIP {
		row["logical_port"], row["external_mac"] = setOf(n.PortID), setOf(cmp.Or(externalMAC, macFor(n.ID)))
	}
	return row
}

// macFor derives a locally administered MAC from a rule's id.
func macFor(id string) string {
	random := uuid.MustParse(id)
	return append(net.HardwareAddr{0x02}, random[11:]...).String()
}
