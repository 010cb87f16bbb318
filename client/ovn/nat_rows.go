package ovn

import (
	"cmp"
	"net"

	"github.com/google/uuid"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

// A PAT rule is a load balancer with one backend, since a NAT row has no ports.
// Every other rule is a NAT row.

const dnatAndSNAT = "dnat_and_snat"

// Our keys in a row's external_ids. They are released.
const (
	nameKey = "name"
	// kindKey marks a row that we keep wired, and tells a PAT rule from a load balancer with one member.
	kindKey = "zvirt_kind"

	ruleKind, balancerKind = "nat", "load_balancer"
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

// rule is false for a load balancer that does more than forward one port.
func (r balancerRow) rule() (NAT, bool) {
	claims := r.claims()
	if len(claims) != 1 || claims[0].Type != PAT {
		return NAT{}, false
	}
	return claims[0], true
}

// columns are those that we manage of a NAT row, which is old so far.
func (n NAT) columns(old natRow) ovsdb.Row {
	row := ovsdb.Row{
		"type": string(n.Type), "external_ip": n.ExternalIP, "logical_ip": n.LogicalIP,
		"logical_port": setOf[string](), "external_mac": setOf[string](),
		"external_ids": mapOf(with(with(old.ExternalIDs, nameKey, n.Name), kindKey, ruleKind)),
	}
	if n.isOneToOne() {
		row["type"] = dnatAndSNAT
	}
	if n.Type == FloatingIP {
		row["logical_port"], row["external_mac"] = setOf(n.PortID), setOf(cmp.Or(valueOf(old.ExternalMAC), macFor(n.ID)))
	}
	return row
}

// asBalancer is what a PAT rule is written as.
func (n NAT) asBalancer() Balancer {
	return Balancer{
		ID: n.ID, Name: n.Name, Protocol: n.Protocol, Endpoint: Endpoint{n.ExternalIP, n.ExternalPort},
		Members: []Endpoint{{n.LogicalIP, n.LogicalPort}},
	}
}

// macFor derives a locally administered MAC from a rule's id.
func macFor(id string) string {
	random := uuid.MustParse(id)
	return append(net.HardwareAddr{0x02}, random[11:]...).String()
}
