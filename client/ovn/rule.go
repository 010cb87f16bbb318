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
	// Detached is set by reads when that port is gone, as after its VM was replaced, or another
	// has LogicalIP instead. The rule then carries no traffic until UpdateNAT ties it anew.
	Detached bool
}

// NewID returns an id for CreateNAT. Knowing it before the write is what makes a lost reply harmless.
func NewID() string { return uuid.NewString() }

// ConflictError is a rule that cannot stand beside Existing.
type ConflictError struct {
	Existing NAT
	Reason   string
}

// Is makes every conflict match ErrConflict.
func (e *ConflictError) Is(target error) bool { return target == ErrConflict }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("it conflicts with the router's %s (%s): %s", e.Existing.Label(), e.Existing.ID, e.Reason)
}

// Label is the rule's type and, if it has one, its name, as they read within a sentence.
func (n NAT) Label() string {
	if n.Name == "" {
		return fmt.Sprintf("%s rule", n.Type)
	}
	return fmt.Sprintf("%s rule %q", n.Type, n.Name)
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

func (n NAT) isOneToOne() bool { return n.Type == OneToOne || n.Type == FloatingIP }
func (n NAT) isInbound() bool  { return n.Type != SNAT }

// IsOutbound reports whether the rule translates the source of traffic, and so needs LogicalIP for itself.
func (n NAT) IsOutbound() bool { return n.Type == SNAT || n.isOneToOne() }

// Conflict says why two rules cannot be on one router, or "" if they can.
// A one-to-one rule inside a wider SNAT range is no conflict: OVN prefers it.
func Conflict(a, b NAT) string {
	if span(a.ExternalIP).Overlaps(span(b.ExternalIP)) {
		switch {
		case a.Type == PAT && b.Type == PAT:
			if a.Protocol == b.Protocol && a.ExternalPort == b.ExternalPort {
				return fmt.Sprintf("both forward %s port %d of %s", a.Protocol, a.ExternalPort, a.ExternalIP)
			}
		case a.isOneToOne() || b.isOneToOne():
			return fmt.Sprintf("a one-to-one rule needs %s for itself", a.ExternalIP)
		case a.isInbound() && b.isInbound():
			return fmt.Sprintf("both take traffic that arrives for %s", a.ExternalIP)
		}
	}
	first, second := span(a.LogicalIP), span(b.LogicalIP)
	if a.IsOutbound() && b.IsOutbound() && first.Overlaps(second) && (first == second || a.Type == b.Type) {
		return fmt.Sprintf("both translate the source of traffic, and %s overlaps %s", a.LogicalIP, b.LogicalIP)
	}
	return ""
}
