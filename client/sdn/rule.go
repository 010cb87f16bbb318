package sdn

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/client"
)

const rules collection[Rule] = "security_group_rule"

// Rule allows traffic to or from a group's ports. It cannot be changed.
type Rule struct {
	ID      string `json:"id,omitempty"`
	GroupID string `json:"security_group_id"`
	// Direction is "ingress" or "egress".
	Direction string `json:"direction"`
	// EtherType is "IPv4" or "IPv6". Empty in a create follows RemotePrefix and Protocol.
	EtherType string `json:"ethertype"`
	// Protocol is a name or a number. Empty means any.
	Protocol string `json:"protocol,omitempty"`
	// PortMin and PortMax are the type and code for ICMP. 0 means no bound, unless TypeZero or CodeZero is set.
	PortMin       int    `json:"port_range_min,omitempty"`
	PortMax       int    `json:"port_range_max,omitempty"`
	RemotePrefix  string `json:"remote_ip_prefix,omitempty"`
	RemoteGroupID string `json:"remote_group_id,omitempty"`
	// TypeZero and CodeZero narrow a new ICMP rule to the type 0 and the code 0. The service never shows either.
	TypeZero, CodeZero bool `json:"-"`
}

// fields spells a type or a code of 0 as text, since the service drops the number.
func (r Rule) fields() any {
	bound := func(number int, isZero bool) any {
		if isZero {
			return "0"
		} else if number == 0 {
			return nil
		}
		return number
	}
	return struct {
		Rule
		Min any `json:"port_range_min,omitempty"`
		Max any `json:"port_range_max,omitempty"`
	}{r, bound(r.PortMin, r.TypeZero), bound(r.PortMax, r.CodeZero)}
}

// UnmarshalJSON reads the service's form, in which ports are strings.
func (r *Rule) UnmarshalJSON(data []byte) error {
	type plain Rule
	var wire struct {
		plain
		Min json.Number `json:"port_range_min"`
		Max json.Number `json:"port_range_max"`
	}
	err := json.Unmarshal(data, &wire)
	*r = Rule(wire.plain)
	r.PortMin, _ = strconv.Atoi(wire.Min.String())
	r.PortMax, _ = strconv.Atoi(wire.Max.String())
	return err
}

func (r Rule) identity() string { return r.ID }

// RemoteRange is RemotePrefix in one spelling, as OVN reads it.
func (r Rule) RemoteRange() string {
	if remote := prefix(r.RemotePrefix); remote.IsValid() {
		return remote.Masked().String()
	}
	return r.RemotePrefix
}

// protocolNumbers has the names that the service knows.
var protocolNumbers = map[string]int{
	"icmp": icmp, "igmp": 2, "ipip": 4, "tcp": 6, "egp": 8, "udp": 17, "dccp": 33, "ipv6-encap": 41, "ipv6-route": 43, "ipv6-frag": 44,
	"rsvp": 46, "gre": 47, "esp": 50, "ah": 51, "icmpv6": icmp6, "ipv6-icmp": icmp6, "ipv6-nonxt": 59, "ipv6-opts": 60,
	"ospf": 89, "vrrp": 112, "pgm": 113, "sctp": 132, "udplite": 136,
}

const icmp, icmp6, noProtocol = 1, 58, -1

// portProtocols are those with which the service heeds ports. It allows all of any other.
var portProtocols = []string{"tcp", "6", "udp", "17", "sctp", "132"}

func (r Rule) protocolNumber() int {
	if number, err := strconv.ParseUint(r.Protocol, 10, 8); err == nil {
		return int(number)
	}
	return cmp.Or(protocolNumbers[strings.ToLower(r.Protocol)], noProtocol)
}

// IsICMP reports whether the ports of the rule are a type and a code. The service takes "01" for just another protocol.
func (r Rule) IsICMP() bool {
	return (r.protocolNumber() == icmp || r.protocolNumber() == icmp6) && !strings.HasPrefix(r.Protocol, "0")
}

// spelledOut fills in what the service would get wrong by default.
func (r Rule) spelledOut() Rule {
	r.ID, r.Protocol = "", strings.ToLower(r.Protocol)
	r.GroupID, r.RemoteGroupID = strings.ToLower(r.GroupID), strings.ToLower(r.RemoteGroupID)
	if prefix(r.RemotePrefix).Addr().Is6() || r.protocolNumber() == icmp6 {
		r.EtherType = cmp.Or(r.EtherType, "IPv6")
	}
	r.EtherType = cmp.Or(r.EtherType, "IPv4")
	return r
}

// Meaning is the same for rules that read alike but for the spelling of their protocol. A group can have only one of them.
func (r Rule) Meaning() string {
	r = r.spelledOut()
	number := r.protocolNumber()
	if r.IsICMP() { // the ethertype decides which
		number = icmp
	}
	return fmt.Sprintln(r.GroupID, r.Direction, r.EtherType, number, r.PortMin, r.PortMax, r.RemotePrefix, r.RemoteGroupID)
}

// Validate returns a *client.InvalidError for a rule that would allow something other than it says.
func (r Rule) Validate() error {
	r = r.spelledOut()
	remote, isICMP := prefix(r.RemotePrefix), r.IsICMP()
	highest := 65535
	if isICMP {
		highest = 255
	}
	switch {
	case r.Direction != "ingress" && r.Direction != "egress":
		return client.Invalid("direction", "must be ingress or egress, not %q", r.Direction)
	case r.EtherType != "IPv4" && r.EtherType != "IPv6":
		return client.Invalid("ethertype", "must be IPv4 or IPv6, not %q", r.EtherType)
	case r.Protocol != "" && r.protocolNumber() == noProtocol:
		return client.Invalid("protocol", "must be a number up to 255 or one of %s, not %q. Leave it out for any protocol",
			strings.Join(slices.Sorted(maps.Keys(protocolNumbers)), ", "), r.Protocol)
	case r.protocolNumber() == icmp6 && r.EtherType != "IPv6":
		return client.Invalid("protocol", "%s is for IPv6, and with ethertype IPv4 the rule would allow ICMP over IPv4. "+
			`Write "icmp" for that, or remove ethertype`, r.Protocol)
	case r.RemotePrefix != "" && r.RemoteGroupID != "":
		return client.Invalid("remote_group_id", "cannot be set together with remote_ip_prefix; write two rules")
	case r.RemotePrefix != "" && (!remote.IsValid() || remote != remote.Masked()):
		return client.Invalid("remote_ip_prefix", "must be a range without host bits, such as 10.0.0.0/8, not %q", r.RemotePrefix)
	case r.RemotePrefix != "" && remote.Addr().Is4() != (r.EtherType == "IPv4"):
		return client.Invalid("remote_ip_prefix", "%s is not an %s range", r.RemotePrefix, r.EtherType)
	case (r.PortMin != 0 || r.PortMax != 0) && !isICMP && !slices.Contains(portProtocols, r.Protocol):
		return client.Invalid("protocol", "must be tcp, udp, sctp or icmp when ports are given; otherwise the rule would allow every port")
	case r.PortMin < 0 || r.PortMin > highest:
		return client.Invalid("port_range_min", "must be from 0 to %d, not %d", highest, r.PortMin)
	case r.PortMax < 0 || r.PortMax > highest:
		return client.Invalid("port_range_max", "must be from 0 to %d, not %d", highest, r.PortMax)
	case !isICMP && r.PortMin != 0 && r.PortMax == 0:
		return client.Invalid("port_range_max",
			"is needed with port_range_min; without it the rule would allow every port from %d up", r.PortMin)
	case !isICMP && r.PortMin > r.PortMax:
		return client.Invalid("port_range_min", "%d is above port_range_max %d", r.PortMin, r.PortMax)
	}
	return nil
}

// Rule reads a rule. SecurityGroup lists those of a group.
func (c *Client) Rule(ctx context.Context, id string) (Rule, error) { return rules.get(ctx, c, id) }

// CreateRule adds a rule to its group. It fails with ErrInUse if the group has it already.
func (c *Client) CreateRule(ctx context.Context, want Rule) (made Rule, err error) {
	if err := want.Validate(); err != nil {
		return Rule{}, err
	}
	want = want.spelledOut()
	same := func(rule Rule) bool { return rule.Meaning() == want.Meaning() }
	group, err := c.SecurityGroup(ctx, want.GroupID)
	if err != nil {
		return Rule{}, referred("security_group_id", want.GroupID, err)
	}
	if id := group.Find(want); id != "" {
		return Rule{}, fmt.Errorf("such a rule is already %w in group %s; import it as %s", ErrInUse, group.ID, id)
	}
	// The lock keeps the remote group from being deleted meanwhile.
	err = holding[SecurityGroup](ctx, c, cmp.Or(want.RemoteGroupID, want.GroupID), func() error {
		made, err = rules.create(ctx, c, filterBy("security_group_id", want.GroupID), want.fields(), same)
		return err
	})
	return made, referred("remote_group_id", want.RemoteGroupID, orGone(err, want.RemoteGroupID))
}

// DeleteRule deletes a rule, even one that cannot be read because its remote group is gone.
func (c *Client) DeleteRule(ctx context.Context, id string) error { return rules.remove(ctx, c, id) }
