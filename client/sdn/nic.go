package sdn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
)

// NIC is what a VM's NIC wants of its port. A nil setting is left as it is.
type NIC struct {
	// ID, Name and MAC are the NIC's in the engine.
	ID, Name, MAC string
	// NetworkID is the SDN's id of the NIC's network. FixedIP's subnet can stand in for it.
	NetworkID string

	FixedIP *FixedIP
	// ReleaseIP, without FixedIP, makes the address dynamic again.
	ReleaseIP bool
	// Secured switches security groups on or off. A new port follows its network.
	Secured *bool
	// GroupIDs are exactly the groups that apply. A secured port that has never been given any is in Default.
	GroupIDs []string
	// ResetGroups, without GroupIDs, leaves a secured port in Default alone, and any other in no group.
	ResetGroups bool
	// HidesDefault has a new secured port made as the engine makes one: in Default too, without showing it.
	HidesDefault bool
	// MACLearning needs Options.Northbound.
	MACLearning *bool
	// Yields reports whether another NIC that has FixedIP is gone or about to give it up, and may be moved off it. Optional.
	Yields func(nicID string) bool

	// Restores means that the port had all this until the engine dropped it. An outage of OVN does not hold that up.
	Restores bool

	// rewrite has the port, if there is one, written even if the service shows nothing wrong with it. MAC may then be empty.
	rewrite bool
}

// NICPort reads the port of a NIC. A NIC that has never run has none: client.ErrNotFound.
// Its GroupIDs are sorted ids, that of Default included.
func (c *Client) NICPort(ctx context.Context, nicID string) (Port, error) {
	found, err := c.portsOf(ctx, nicID, nicOwner)
	if len(found) == 0 || found[0].isUnfinished() {
		return Port{}, cmp.Or(err, fmt.Errorf("port of NIC %s: %w", nicID, client.ErrNotFound))
	}
	port := found[0]
	port.GroupIDs, err = c.resolveGroups(ctx, port.GroupIDs)
	return port, err
}

// RewriteNICPort writes a NIC's port again as it is, which renews its filter and its DHCP options. mac, unless empty, is the
// NIC's new one. It makes no port for a NIC that has none.
func (c *Client) RewriteNICPort(ctx context.Context, nicID, mac string) error {
	port, err := c.NICPort(ctx, nicID)
	if err != nil {
		return client.UnlessGone(err)
	}
	return c.EnsureNICPort(ctx, NIC{ID: nicID, Name: port.Name, MAC: mac, NetworkID: port.NetworkID, rewrite: true})
}

// DeleteNICPort deletes the ports of a NIC, as the engine only tries to when the NIC goes.
func (c *Client) DeleteNICPort(ctx context.Context, nicID string) error {
	found, err := c.portsOf(ctx, nicID, nicOwner)
	for _, port := range found {
		err = errors.Join(err, ports.remove(ctx, c, port.ID))
	}
	return err
}

// EnsureNICPort makes the port of a NIC as wanted, creating it if need be, and
// writes nothing if it already is. Call it before the VM's first start and again
// after each one, since the engine then drops a fixed address and MAC learning.
func (c *Client) EnsureNICPort(ctx context.Context, want NIC) error {
	want, err := c.checkNIC(ctx, want)
	if err != nil {
		return err
	}
	if want.FixedIP != nil {
		c.claims.Store(*want.FixedIP, true)
		defer c.claims.Delete(*want.FixedIP)
	}
	// VMs that start together can be handed each other's fixed addresses for a moment.
	err = c.options.Waiter.Insist(ctx, c.options.AddressWait, errAddressBusy, func() error {
		return holding[Network](ctx, c, want.NetworkID, func() error { return c.shapePort(ctx, want) })
	})
	if err != nil || want.FixedIP == nil {
		return err
	}
	// The address may have been another port's, as that of a VM which this one replaces.
	return unlessDown(c.withOVN(func(db ovn.Northbound) error {
		_, err := db.Rewire(ctx, want.NetworkID) // a load balancer warns of its own clashes
		return err
	}))
}

// checkNIC refuses what the service would apply by half, and spells ids and addresses as it does.
func (c *Client) checkNIC(ctx context.Context, want NIC) (NIC, error) {
	mac, err := net.ParseMAC(want.MAC)
	if err != nil && (want.MAC != "" || !want.rewrite) {
		return want, client.Invalid("mac", "must be a MAC address, not %q", want.MAC)
	}
	want.ID, want.NetworkID, want.MAC = strings.ToLower(want.ID), strings.ToLower(want.NetworkID), mac.String()
	if want.FixedIP != nil {
		subnet, err := c.subnetFor(ctx, want.NetworkID, *want.FixedIP)
		if err != nil {
			return want, err
		}
		want.NetworkID, want.FixedIP = subnet.NetworkID, &FixedIP{subnet.ID, spelled(want.FixedIP.Address)}
	}
	if want.NetworkID == "" {
		return want, errors.New("the NIC's SDN network is not known")
	}
	if want.GroupIDs, err = c.resolveGroups(ctx, want.GroupIDs); err != nil {
		return want, err
	}
	if want.MACLearning != nil {
		// Learn now, before any write, whether the database can be reached.
		return want, c.reachOVN(ctx)
	}
	return want, nil
}

// resolveGroups sorts ids and replaces the name Default, which the service shows in place of its id.
func (c *Client) resolveGroups(ctx context.Context, listed []string) ([]string, error) {
	ids := slices.Clone(listed)
	for i, id := range ids {
		if ids[i] = strings.ToLower(id); id == DefaultGroup {
			group, err := c.SecurityGroup(ctx, DefaultGroup)
			if err != nil {
				return nil, referred("security_group_ids", id, err)
			}
			ids[i] = group.ID
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
