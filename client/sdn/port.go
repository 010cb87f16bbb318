package sdn

import (
	"context"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
)

const (
	ports collection[Port] = "port"

	nicOwner        = "oVirt"
	interfaceOwner  = "network:router_interface"
	gatewayOwner    = "network:router_gateway"
	physicalLinkMAC = "unknown"
)

// FixedIP is an address on a subnet.
type FixedIP struct {
	SubnetID string `json:"subnet_id,omitempty"`
	Address  string `json:"ip_address"`
}

// Port is a port as the service shows it.
type Port struct {
	ID        string `json:"id"`
	NetworkID string `json:"network_id"`
	Name      string `json:"name"`
	// DeviceID is the id of a VM's NIC or of a router, as Owner says.
	DeviceID string `json:"device_id"`
	Owner    string `json:"device_owner"`
	MAC      string `json:"mac_address"`
	// Addresses has at most one element. A dynamic address looks like a fixed one.
	Addresses []FixedIP `json:"fixed_ips"`
	Secured   bool      `json:"port_security_enabled"`
	GroupIDs  []string  `json:"security_groups"`
}

func (p Port) identity() string { return p.ID }

// IsInterface reports whether the port joins a subnet to a router.
func (p Port) IsInterface() bool { return p.Owner == interfaceOwner }

// IsGateway reports whether the port is a router's way out.
func (p Port) IsGateway() bool { return p.Owner == gatewayOwner }

// IsNIC reports whether the port is that of a VM's NIC.
func (p Port) IsNIC() bool { return p.Owner == nicOwner }

// SeemsToLearn reports whether the service shows the port as it does one with security groups and MAC learning.
func (p Port) SeemsToLearn() bool { return !p.Secured && len(p.GroupIDs) > 0 }

// IP is the port's address, or the zero value.
func (p Port) IP() FixedIP {
	if len(p.Addresses) == 0 {
		return FixedIP{}
	}
	return p.Addresses[0]
}

func (p Port) has(ip string) bool { return ip != "" && spelled(p.IP().Address) == spelled(ip) }

// String names the port by what it belongs to.
func (p Port) String() string {
	switch p.Owner {
	case gatewayOwner:
		return "the gateway of router " + p.DeviceID
	case interfaceOwner:
		return "an interface of router " + p.DeviceID
	case nicOwner:
		return fmt.Sprintf("the VM NIC with MAC %s (port %s)", p.MAC, p.ID)
	}
	return fmt.Sprintf("port %q (%s)", p.Name, p.ID)
}

// Ports lists the ports of a network, or all if networkID is empty.
func (c *Client) Ports(ctx context.Context, networkID string) ([]Port, error) {
	return ports.list(ctx, c, filterBy("network_id", strings.ToLower(networkID)))
}

// portsOf lists the ports that a device has in one role.
func (c *Client) portsOf(ctx context.Context, deviceID, owner string) ([]Port, error) {
	if deviceID == "" {
		return nil, fmt.Errorf("no id given for the device of a %s port", owner)
	}
	filter := filterBy("device_id", strings.ToLower(deviceID))
	filter.Set("device_owner", owner)
	return ports.list(ctx, c, filter)
}

// holderOf returns the port that has ip, if any.
func holderOf(ip string, among []Port) (Port, bool) {
	for _, port := range among {
		if port.has(ip) {
			return port, true
		}
	}
	return Port{}, false
}

// CheckFixedIP returns a *client.InvalidError unless fixed can be an address on a network, or on any if networkID is empty.
func (c *Client) CheckFixedIP(ctx context.Context, networkID string, fixed FixedIP) error {
	_, err := c.subnetFor(ctx, networkID, fixed)
	return err
}

// subnetFor returns the subnet of a fixed address, having checked that it belongs there.
func (c *Client) subnetFor(ctx context.Context, networkID string, fixed FixedIP) (Subnet, error) {
	subnet, err := c.Subnet(ctx, fixed.SubnetID)
	if err != nil {
		return Subnet{}, referred("subnet_id", fixed.SubnetID, err)
	}
	if networkID != "" && !strings.EqualFold(subnet.NetworkID, networkID) {
		return Subnet{}, client.Invalid("subnet_id", "names a subnet of network %s, not of %s", subnet.NetworkID, networkID)
	}
	return subnet, subnet.CheckAddress("ip_address", fixed.Address)
}

// DeletePort deletes a port that is no router's.
func (c *Client) DeletePort(ctx context.Context, id string) error { return ports.remove(ctx, c, id) }
