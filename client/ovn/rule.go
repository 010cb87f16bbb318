package ovn

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
)

// NATType is a kind of translation.
type NATType string

const (
	// DNAT sends all that arrives for ExternalIP to LogicalIP.
	DNAT NATType = "dnat"
	// SNAT gives what leaves LogicalIP, an address or a range, the source ExternalIP.
	SNAT NATType = "snat"
	// OneToOne is DNAT and SNAT together, on the gateway's host.
	OneToOne NATType = "nat"
	// FloatingIP is OneToOne on the host of the VM whose port has LogicalIP.
	FloatingIP NATType = "fip"
	// PAT forwards one port.
	PAT NATType = "pat"
	// Balancing is no type of rule. It describes one member of a load balancer, for Conflict.
	Balancing NATType = "load balancer"
)

// NATTypes and Protocols list the valid values.
var (
	NATTypes  = []NATType{DNAT, SNAT, OneToOne, FloatingIP, PAT}
	Protocols = []string{"tcp", "udp", "sctp"}
)

// ChangesInPlace reports whether UpdateNAT can change a rule's type so. A PAT rule is a row of another table.
func ChangesInPlace(from, to NATType) bool { return (from == PAT) == (to == PAT) }

// NAT is a rule on a router. Addresses are text so that another tool's rule reads as it was written.
type NAT struct {
	ID string
	// Name is empty for a rule that another tool made without one.
	Name                  string
	Type                  NATType
	ExternalIP, LogicalIP string

	// Protocol and the ports are for PAT only.
	Protocol                  string
	ExternalPort, LogicalPort int

	// PortID is the VM port that a FloatingIP is tied to. Writes ignore it and find the port by LogicalIP.
	PortID string
}

// Condition is what a read finds about a rule or a load balancer, beyond its settings.
type Condition struct {
	// Defects says what keeps its traffic from flowing. Any write mends them.
	Defects []string
	// Conflicts are for the user to settle.
	Conflicts []ConflictError
	// Doubts describes its settings that do not work as they read. They are for the user too.
	Doubts []string
	// Unmarked means that its row was written by another tool, or by release 2.0.0.
	Unmarked bool
	// Detached means that the port of a floating IP is gone, or that another has LogicalIP instead.
	Detached bool
}

// NewID returns an id for CreateNAT. Knowing it before the write is what makes a lost reply harmless.
func NewID() string { return uuid.NewString() }

// Label is the rule's type and, if it has one, its name, as they read within a sentence.
func (n NAT) Label() string {
	kind := string(n.Type)
	if n.Type != Balancing {
		kind += " rule"
	}
	if n.Name == "" {
		return kind
	}
	return fmt.Sprintf("%s %q", kind, n.Name)
}

// span reads an address or a range. It is invalid, and overlaps nothing, if the text is neither.
func span(text string) netip.Prefix {
	if ip, err := netip.ParseAddr(text); err == nil && ip.Zone() == "" {
		return netip.PrefixFrom(ip, ip.BitLen())
	}
	prefix, _ := netip.ParsePrefix(text)
	return prefix.Masked()
}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil && span(text).IsValid()
}

// Validate returns a *client.InvalidError for a rule that is wrong in itself.
func (n NAT) Validate() error {
	switch {
	case !slices.Contains(NATTypes, n.Type):
		return client.Invalid("type", "must be one of %v, not %q", NATTypes, n.Type)
	case !isAddress(n.ExternalIP):
		return client.Invalid("external_ip", "must be one IP address, not %q", n.ExternalIP)
	case n.Type == SNAT && !span(n.LogicalIP).IsValid():
		return client.Invalid("logical_ip", "must be an IP address or a range such as 10.0.0.0/24, not %q", n.LogicalIP)
	case n.Type != SNAT && !isAddress(n.LogicalIP):
		return client.Invalid("logical_ip", "must be one IP address, not %q: only snat takes a range", n.LogicalIP)
	case span(n.ExternalIP).Addr().Is4() != span(n.LogicalIP).Addr().Is4():
		return client.Invalid("logical_ip", "must be of the same IP version as external_ip")
	}
	for _, setting := range []struct {
		field, allowed string
		given, valid   bool
	}{
		{"protocol", "tcp, udp or sctp", n.Protocol != "", slices.Contains(Protocols, n.Protocol)},
		{"external_port", "from 1 to 65535", n.ExternalPort != 0, isPort(n.ExternalPort)},
		{"logical_port", "from 1 to 65535", n.LogicalPort != 0, isPort(n.LogicalPort)},
	} {
		if n.Type == PAT && !setting.valid {
			return client.Invalid(setting.field, "must be %s in a pat rule", setting.allowed)
		}
		if n.Type != PAT && setting.given {
			return client.Invalid(setting.field, "is only for pat: a %s rule translates every port", n.Type)
		}
	}
	return nil
}

func isPort(port int) bool { return port >= 1 && port <= 65535 }

func (n NAT) isOneToOne() bool   { return n.Type == OneToOne || n.Type == FloatingIP }
func (n NAT) forwardsPort() bool { return n.Type == PAT || n.Type == Balancing }
func (n NAT) isInbound() bool    { return n.Type != SNAT }

// IsOutbound reports whether the rule translates the source of traffic, and so needs LogicalIP for itself.
func (n NAT) IsOutbound() bool { return n.Type == SNAT || n.isOneToOne() }
