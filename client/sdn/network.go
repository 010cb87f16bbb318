package sdn

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
)

const networks collection[Network] = "network"

// Network is a virtual network. The engine's network of the same name has another id.
type Network struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	// MTU 0 in a write means the service's default, or no change.
	MTU int `json:"mtu,omitempty"`
	// PortSecurity is the default for new ports. Nil in a write is as MTU 0.
	PortSecurity *bool `json:"port_security_enabled,omitempty"`
	// PhysicalNetwork is empty for an overlay. VLAN 0 means untagged.
	PhysicalNetwork string `json:"provider:physical_network,omitempty"`
	VLAN            int    `json:"provider:segmentation_id,omitempty"`
}

func (n Network) identity() string { return n.ID }

// Validate returns a *client.InvalidError for what the service would accept and then get wrong.
func (n Network) Validate() error {
	switch {
	case n.Name == "":
		return client.Invalid("name", "must not be empty")
	case n.MTU != 0 && (n.MTU < 68 || n.MTU > 65535):
		return client.Invalid("mtu", "must be from 68 to 65535, not %d", n.MTU)
	case n.VLAN < 0 || n.VLAN > 4094:
		return client.Invalid("vlan_id", "must be from 1 to 4094, not %d", n.VLAN)
	case n.VLAN != 0 && n.PhysicalNetwork == "":
		return client.Invalid("vlan_id", "needs a physical network")
	}
	return nil
}

// fields always restates the physical link, which an update without it removes.
func (n Network) fields() any {
	out := struct {
		Network
		Type string `json:"provider:network_type,omitempty"`
	}{Network: n}
	out.ID = ""
	if n.VLAN != 0 {
		out.Type = "vlan"
	} else if n.PhysicalNetwork != "" {
		out.Type = "flat"
	}
	return out
}

func (n Network) satisfiedBy(actual Network) bool {
	return n.Name == actual.Name && n.PhysicalNetwork == actual.PhysicalNetwork && n.VLAN == actual.VLAN &&
		cmp.Or(n.MTU, actual.MTU) == actual.MTU &&
		(n.PortSecurity == nil || actual.PortSecurity != nil && *n.PortSecurity == *actual.PortSecurity)
}

// Network reads a network.
func (c *Client) Network(ctx context.Context, id string) (Network, error) {
	return networks.get(ctx, c, id)
}

// Networks lists the networks with a name, or all if it is empty.
func (c *Client) Networks(ctx context.Context, name string) ([]Network, error) {
	return networks.list(ctx, c, filterBy("name", name))
}

// CreateNetwork makes a network.
func (c *Client) CreateNetwork(ctx context.Context, want Network) (Network, error) {
	if err := want.Validate(); err != nil {
		return Network{}, err
	}
	return networks.create(ctx, c, filterBy("name", want.Name), want.fields(), want.satisfiedBy)
}

// UpdateNetwork makes network want.ID as want.
func (c *Client) UpdateNetwork(ctx context.Context, want Network) (Network, error) {
	if err := want.Validate(); err != nil {
		return Network{}, err
	}
	current, err := c.Network(ctx, want.ID)
	if err != nil || want.satisfiedBy(current) {
		return current, err
	}
	if current.VLAN != 0 && want.VLAN == 0 && want.PhysicalNetwork != "" {
		// A tag goes only together with its link.
		if _, err := networks.put(ctx, c, want.ID, Network{Name: want.Name}.fields()); err != nil {
			return Network{}, err
		}
	}
	return networks.put(ctx, c, want.ID, want.fields())
}

// DeleteNetwork deletes a network and its subnet. It fails with ErrInUse while ports are on it.
func (c *Client) DeleteNetwork(ctx context.Context, id string) error {
	if err := c.CheckUnused(ctx, id); err != nil {
		return err
	}
	return networks.remove(ctx, c, id)
}

// CheckUnused fails with ErrInUse while ports are on a network.
func (c *Client) CheckUnused(ctx context.Context, id string) error {
	attached, err := c.Ports(ctx, id)
	if err != nil {
		return err
	}
	var users []string
	for _, port := range attached {
		if port.MAC != physicalLinkMAC {
			users = append(users, port.String())
		}
	}
	if len(users) > 0 {
		return fmt.Errorf("network %s is %w by %s; remove that first", id, ErrInUse, strings.Join(users[:min(len(users), 5)], ", "))
	}
	return nil
}
