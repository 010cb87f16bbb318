package sdn

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
)

const subnets collection[Subnet] = "subnet"

// Subnet is the one address range of a network. Addresses are text, as the service keeps them.
type Subnet struct {
	ID        string `json:"id,omitempty"`
	NetworkID string `json:"network_id,omitempty"`
	CIDR      string `json:"cidr,omitempty"`
	// Name, GatewayIP and DNSServer can be changed but not cleared.
	Name      string `json:"name,omitempty"`
	GatewayIP string `json:"gateway_ip,omitempty"`
	DNSServer string `json:"-"`
	// IPv6Mode is "dhcpv6-stateful", the default for IPv6, or "dhcpv6-stateless".
	IPv6Mode string `json:"ipv6_address_mode,omitempty"`
}

type plainSubnet Subnet

type subnetJSON struct {
	plainSubnet
	Version int      `json:"ip_version,omitempty"`
	DNS     []string `json:"dns_nameservers,omitempty"`
}

// UnmarshalJSON reads the service's form.
func (s *Subnet) UnmarshalJSON(data []byte) error {
	var wire subnetJSON
	err := json.Unmarshal(data, &wire)
	*s = Subnet(wire.plainSubnet)
	s.DNSServer = append(wire.DNS, "")[0]
	return err
}

func (s Subnet) identity() string { return s.ID }

func (s Subnet) prefix() netip.Prefix {
	prefix, _ := netip.ParsePrefix(s.CIDR)
	return prefix.Masked()
}

// Range is CIDR without the host bits that the service keeps.
func (s Subnet) Range() string { return s.prefix().String() }

// Contains reports whether an address is in the range.
func (s Subnet) Contains(ip string) bool { return s.prefix().Contains(address(ip)) }

// address is invalid if text is not an IP address.
func address(text string) netip.Addr {
	if ip, err := netip.ParseAddr(text); err == nil && ip.Zone() == "" {
		return ip
	}
	return netip.Addr{}
}

// spelled is the one spelling of an address. The service compares addresses as text.
func spelled(text string) string {
	if ip := address(text); ip.IsValid() {
		return ip.String()
	}
	return text
}

// CheckAddress returns a *client.InvalidError about field unless a host on the subnet can have ip.
func (s Subnet) CheckAddress(field, ip string) error {
	prefix, host := s.prefix(), address(ip)
	switch hasEdges := host.Is4() && prefix.Bits() < 31; {
	case !host.IsValid():
		return client.Invalid(field, "must be an IP address, not %q", ip)
	case !prefix.Contains(host):
		return client.Invalid(field, "%s is outside the subnet %s", ip, s.CIDR)
	case hasEdges && (host == prefix.Addr() || !prefix.Contains(host.Next())):
		return client.Invalid(field, "%s is the network or broadcast address of %s", ip, s.CIDR)
	}
	return nil
}

// Validate returns a *client.InvalidError for what the service would accept and then get wrong.
func (s Subnet) Validate() error {
	switch prefix, err := netip.ParsePrefix(s.CIDR); {
	case err != nil:
		return client.Invalid("cidr", "must be a range such as 10.0.0.0/24, not %q", s.CIDR)
	case s.ID == "" && prefix != prefix.Masked():
		return client.Invalid("cidr", "%s has host bits set; write %s", s.CIDR, prefix.Masked())
	case s.DNSServer != "" && (!address(s.DNSServer).IsValid() || address(s.DNSServer).Is4() != prefix.Addr().Is4()):
		return client.Invalid("dns_server", "must be one address of the subnet's IP version, not %q", s.DNSServer)
	case s.GatewayIP != "":
		return s.CheckAddress("gateway_ip", s.GatewayIP)
	}
	return nil
}

// changeable holds what an update may send.
func (s Subnet) changeable() subnetJSON {
	return subnetJSON{plainSubnet: plainSubnet{Name: s.Name, GatewayIP: spelled(s.GatewayIP)}, DNS: strings.Fields(spelled(s.DNSServer))}
}

// Subnet reads a subnet.
func (c *Client) Subnet(ctx context.Context, id string) (Subnet, error) {
	return subnets.get(ctx, c, id)
}

// Subnets lists the subnet of a network, or all if networkID is empty.
func (c *Client) Subnets(ctx context.Context, networkID string) ([]Subnet, error) {
	return subnets.list(ctx, c, filterBy("network_id", strings.ToLower(networkID)))
}

// SubnetsOf lists the subnets that a router has an interface or its gateway on.
func (c *Client) SubnetsOf(ctx context.Context, routerID string) ([]Subnet, error) {
	legs, err := ports.list(ctx, c, filterBy("device_id", strings.ToLower(routerID)))
	if err != nil {
		return nil, err
	}
	all, err := c.Subnets(ctx, "")
	return slices.DeleteFunc(all, func(subnet Subnet) bool {
		return !slices.ContainsFunc(legs, func(leg Port) bool { return leg.NetworkID == subnet.NetworkID })
	}), err
}

// CreateSubnet gives a network its subnet. ServeSubnet must follow.
func (c *Client) CreateSubnet(ctx context.Context, want Subnet) (Subnet, error) {
	if err := want.Validate(); err != nil {
		return Subnet{}, err
	}
	fields := want.changeable()
	fields.NetworkID, fields.CIDR = strings.ToLower(want.NetworkID), want.prefix().String()
	fields.IPv6Mode, fields.Version = want.IPv6Mode, 6
	if want.prefix().Addr().Is4() {
		fields.Version = 4
	}
	return subnets.create(ctx, c, filterBy("network_id", fields.NetworkID), fields, func(s Subnet) bool {
		return s.CIDR == fields.CIDR && s.Name == want.Name
	})
}

// ServeSubnet does what the service leaves out for a new subnet: it keeps the gateway's address from dynamic ports, and has
// DHCP answer the ports that are there already. It returns those that it left alone, for fear of dropping MAC learning.
func (c *Client) ServeSubnet(ctx context.Context, subnet Subnet) (skipped []Port, err error) {
	if err := c.mendSubnet(ctx, subnet); err != nil {
		return nil, err
	}
	attached, err := c.Ports(ctx, subnet.NetworkID)
	for _, port := range attached {
		switch {
		case err != nil || !port.IsNIC() || port.MAC == "" || port.isUnfinished():
		case port.SeemsToLearn() && c.reachOVN(ctx) != nil, ovn.IsDown(c.reachOVN(ctx)):
			skipped = append(skipped, port)
		default:
			err = c.RewriteNICPort(ctx, port.DeviceID, "")
		}
	}
	return skipped, err
}

// NeedsOVN reports whether an update of the subnet breaks what only the northbound database can mend.
func (s Subnet) NeedsOVN() bool { return s.prefix().Addr().Is6() }

// MayHaveDefects reports whether the northbound database can have anything to say about the subnet.
func (s Subnet) MayHaveDefects() bool {
	return s.NeedsOVN() || ovn.IsGatewayExposed(s.CIDR, s.GatewayIP)
}

func (c *Client) mendSubnet(ctx context.Context, subnet Subnet) error {
	if !subnet.MayHaveDefects() {
		return nil
	}
	return unlessDown(c.withOVN(func(db ovn.Northbound) error { return db.MendSubnet(ctx, subnet.ID) }))
}

func (c *Client) releaseGateway(ctx context.Context, subnet Subnet) error {
	if !ovn.IsGatewayExposed(subnet.CIDR, subnet.GatewayIP) {
		return nil
	}
	return unlessDown(c.withOVN(func(db ovn.Northbound) error { return db.ReleaseGateway(ctx, subnet.ID) }))
}

// UpdateSubnet sets the name, gateway and DNS server of subnet want.ID. The
// gateway is ErrInUse under a router: that would keep the old address, and the
// service would hold the subnet as connected for good.
func (c *Client) UpdateSubnet(ctx context.Context, want Subnet) (Subnet, error) {
	current, err := c.Subnet(ctx, want.ID)
	if err != nil {
		return Subnet{}, err
	}
	want.CIDR = cmp.Or(want.CIDR, current.CIDR)
	movesGateway := spelled(want.GatewayIP) != spelled(current.GatewayIP)
	switch {
	case want.prefix() != current.prefix():
		return current, client.Invalid("cidr", "cannot change; replace the subnet")
	case want.Name == "" && current.Name != "":
		return current, cannotClear("name")
	case want.GatewayIP == "" && current.GatewayIP != "":
		return current, cannotClear("gateway_ip")
	case want.DNSServer == "" && current.DNSServer != "":
		return current, cannotClear("dns_server")
	case !movesGateway && want.Name == current.Name && spelled(want.DNSServer) == spelled(current.DNSServer):
		return current, c.mendSubnet(ctx, current)
	}
	// What the subnet has already need not be sound.
	changes := want
	if !movesGateway {
		changes.GatewayIP = ""
	}
	if spelled(want.DNSServer) == spelled(current.DNSServer) {
		changes.DNSServer = ""
	}
	if err := changes.Validate(); err != nil {
		return current, err
	}
	err = holding[Network](ctx, c, current.NetworkID, func() (err error) {
		if movesGateway && current.GatewayIP != "" {
			if err := c.checkUnrouted(ctx, current); err != nil {
				return fmt.Errorf("gateway_ip cannot change: %w", err)
			}
		}
		if current.NeedsOVN() {
			if err := c.reachOVN(ctx); err != nil {
				return fmt.Errorf("the change would stop DHCPv6 until OVN is put right, and there is %w", err)
			}
		}
		before := current
		current, err = subnets.put(ctx, c, want.ID, want.changeable())
		// A write that seemed to fail may have broken DHCPv6 too.
		ctx, cancel := cleanupContext(ctx)
		defer cancel()
		if !before.MayHaveDefects() {
			before.GatewayIP = want.GatewayIP
		}
		return errors.Join(err, c.mendSubnet(ctx, before))
	})
	return current, err
}

// DeleteSubnet fails with ErrInUse while a router is on the subnet. The service
// would delete it from under a gateway, and then fail to list any routers.
func (c *Client) DeleteSubnet(ctx context.Context, id string) error {
	subnet, err := c.Subnet(ctx, id)
	if err != nil {
		return client.UnlessGone(err)
	}
	return holding[Network](ctx, c, subnet.NetworkID, func() error {
		if err := c.checkUnrouted(ctx, subnet); err != nil {
			return err
		}
		if err := c.releaseGateway(ctx, subnet); err != nil {
			return err
		}
		return subnets.remove(ctx, c, id)
	})
}

func (c *Client) checkUnrouted(ctx context.Context, subnet Subnet) error {
	attached, err := c.Ports(ctx, subnet.NetworkID)
	for _, port := range attached {
		if port.Owner == gatewayOwner || port.Owner == interfaceOwner {
			return fmt.Errorf("subnet %s is %w by %s; remove that first", subnet.ID, ErrInUse, port)
		}
	}
	return err
}
