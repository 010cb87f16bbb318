package sdn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
)

// errAddressBusy is an address that another VM may be about to give up.
var errAddressBusy = fmt.Errorf("%w", ErrInUse)

// portChange is the body of a write to a port.
type portChange struct {
	NetworkID string    `json:"network_id,omitempty"`
	DeviceID  string    `json:"device_id,omitempty"`
	Owner     string    `json:"device_owner,omitempty"`
	Name      string    `json:"name,omitempty"`
	MAC       string    `json:"mac_address,omitempty"`
	Addresses []FixedIP `json:"fixed_ips,omitempty"`
	Secured   *bool     `json:"port_security_enabled,omitempty"`
	Groups    []string  `json:"security_groups,omitzero"`
}

// surroundings is the network around a port.
type surroundings struct {
	subnet Subnet
	ports  []Port
}

// spare is a free address to pass through. The network address comes first,
// since no machine, even outside the SDN, can be using it.
func (s surroundings) spare(avoid string) string {
	for ip := s.subnet.prefix().Addr(); ip.IsValid(); ip = ip.Next() {
		if _, taken := holderOf(ip.String(), s.ports); !taken && ip != address(avoid) && ip != address(s.subnet.GatewayIP) {
			return ip.String()
		}
	}
	return ""
}

func (s surroundings) canFix(ip string) bool {
	return s.subnet.Contains(ip) && s.subnet.IPv6Mode != "dhcpv6-stateless"
}

// shapePort is one attempt of EnsureNICPort. The caller holds the network's lock.
func (c *Client) shapePort(ctx context.Context, want NIC) error {
	var around surroundings
	found, err := c.Subnets(ctx, want.NetworkID)
	if err != nil {
		return err
	}
	around.subnet = append(found, Subnet{})[0]
	if around.ports, err = c.Ports(ctx, want.NetworkID); err != nil {
		return err
	}
	port, err := c.usablePort(ctx, want)
	if err != nil || want.rewrite && port.ID == "" {
		return err
	}
	want.MAC = cmp.Or(want.MAC, port.MAC)
	if err := c.checkAddressFree(ctx, want, port, around); err != nil {
		return err
	}
	if want.FixedIP != nil && address(want.FixedIP.Address) == address(around.subnet.GatewayIP) { // a VM that routes
		if err := c.releaseGateway(ctx, around.subnet); err != nil {
			return err
		}
	}
	if port.ID != "" {
		return c.adjustPort(ctx, want, port, around, !want.Restores)
	}
	err = c.makePort(ctx, want, around)
	if err != nil {
		ctx, cancel := cleanupContext(ctx)
		defer cancel()
		return errors.Join(err, c.DeleteNICPort(ctx, want.ID))
	}
	return nil
}

// usablePort returns the NIC's port, or the zero value. It deletes the half
// of one that a refused or killed create left, which the engine would adopt.
func (c *Client) usablePort(ctx context.Context, want NIC) (usable Port, err error) {
	found, err := c.portsOf(ctx, want.ID, nicOwner)
	for _, port := range found {
		switch {
		case port.MAC == "" || port.isUnfinished():
			err = errors.Join(err, ports.remove(ctx, c, port.ID))
		case port.NetworkID != want.NetworkID:
			return Port{}, fmt.Errorf("%s is on network %s, not on %s; check vnic_profile_id and fixed_ip",
				port, port.NetworkID, want.NetworkID)
		case usable.ID == "":
			usable = port
		}
	}
	return usable, err
}

func (c *Client) checkAddressFree(ctx context.Context, want NIC, port Port, around surroundings) error {
	if want.FixedIP == nil {
		return nil
	}
	holder, taken := holderOf(want.FixedIP.Address, around.ports)
	if taken && holder.ID == port.ID {
		return nil
	}
	if !taken {
		err := c.checkUnclaimed(ctx, want.NetworkID, want.FixedIP.Address, "")
		if want.Restores {
			return unlessDown(err)
		}
		return err
	}
	cause := ErrInUse
	if holder.Owner == nicOwner {
		cause = errAddressBusy
		if want.Yields != nil && want.Yields(holder.DeviceID) {
			if err := c.writePort(ctx, holder, portChange{}, around.spare(want.FixedIP.Address)); err != nil {
				return err
			}
		}
		// Two NICs that each have the other's address would wait for ever.
		if _, awaited := c.claims.Load(port.IP()); awaited {
			if err := c.writePort(ctx, port, portChange{}, around.spare(want.FixedIP.Address)); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("address %s is %w by %s; choose another", want.FixedIP.Address, cause, holder)
}

// makePort creates the port unsecured and secures it afterwards: one created secured joins Default unseen.
func (c *Client) makePort(ctx context.Context, want NIC, around surroundings) error {
	if want.Secured == nil {
		network, err := c.Network(ctx, want.NetworkID)
		if err != nil {
			return referred("network_id", want.NetworkID, err)
		}
		want.Secured = network.PortSecurity
	}
	groups, _, err := c.spellGroups(ctx, want.GroupIDs, Port{})
	if err != nil {
		return err
	}
	fields := portChange{
		NetworkID: want.NetworkID, DeviceID: want.ID, Owner: nicOwner, Name: want.Name + cleanMark, MAC: want.MAC, Secured: new(false),
	}
	if client.Value(want.Secured) && want.HidesDefault {
		fields.Name, fields.Secured, fields.Groups, want.GroupIDs = want.Name, want.Secured, groups, nil
	} else if client.Value(want.Secured) {
		fields.Name = want.Name + unfinishedMark + cleanMark
	}
	if want.FixedIP != nil {
		fields.Addresses = []FixedIP{*want.FixedIP}
		if len(want.GroupIDs) > 0 || client.Value(want.Secured) {
			// The write that follows cannot restate the port's own address, so it gets to set it.
			fields.Addresses = []FixedIP{{Address: around.spare(want.FixedIP.Address)}}
		}
	}
	port, err := ports.create(ctx, c, filterBy("device_id", want.ID), fields, func(port Port) bool { return port.MAC != "" })
	if err != nil {
		return err
	}
	if want.FixedIP == nil {
		port.Addresses = nil // It is dynamic, and there is nothing to keep.
	}
	around.ports = append(around.ports, port)
	return c.adjustPort(ctx, want, port, around, false)
}

// truthOf returns nil where OVN is not configured, unless MAC learning is asked for. So it does in an outage, unless
// the port mayHide something that a blind write would drop.
func (c *Client) truthOf(ctx context.Context, want NIC, port Port, mayHide bool) (truth *ovn.Port, err error) {
	read := func(db ovn.Northbound) error {
		found, err := db.Port(ctx, port.ID)
		if err == nil {
			truth = &found
		}
		return err
	}
	if want.MACLearning != nil {
		err = read(c.options.Northbound)
	} else if err = c.withOVN(read); !mayHide {
		err = unlessDown(err)
	}
	return truth, err
}

func (c *Client) adjustPort(ctx context.Context, want NIC, port Port, around surroundings, mayHide bool) error {
	truth, err := c.truthOf(ctx, want, port, mayHide)
	if err != nil {
		return err
	}
	// unfiltered is a port whose groups apply although the service says not.
	unfiltered, hidesDefault := false, false
	if truth != nil {
		unfiltered, hidesDefault, port.Secured = truth.Filtered && !port.Secured, truth.InDefaultUnseen, truth.Filtered
		want.MACLearning = cmp.Or(want.MACLearning, &truth.MACLearning)
		// Only the filter that MAC learning has left off is put back without a write.
		want.rewrite = len(truth.Defects(want.MAC)) > 0 && (!unfiltered || truth.LacksDHCP) ||
			truth.Dynamic && want.FixedIP != nil
		if truth.Dynamic && want.FixedIP == nil {
			port.Addresses = nil // there is nothing to keep
		}
	}
	changes, err := c.securityChanges(ctx, want, port, hidesDefault)
	if err != nil {
		return err
	}
	if port.isUnfinished() && len(changes) > 0 {
		changes[len(changes)-1].Name = want.Name + cleanMark
	}
	if unfiltered && len(changes) > 0 {
		// The service switches security off only where it sees it on.
		if err := c.options.Northbound.SetMACLearning(ctx, port.ID, false); err != nil {
			return err
		}
	}
	err = c.writeChanges(ctx, want, port, changes, around)
	if want.MACLearning != nil && (*want.MACLearning || unfiltered) {
		// Any write has dropped it, even one that failed half way.
		err = cmp.Or(err, c.options.Northbound.SetMACLearning(ctx, port.ID, *want.MACLearning))
	}
	return err
}

// writeChanges ends with the port on the wanted address or, if none is, the one
// that it had. A write must state an address to keep it fixed and may not state
// the present one, so the write before the last goes to a spare.
func (c *Client) writeChanges(ctx context.Context, want NIC, port Port, changes []portChange, around surroundings) error {
	final := port.IP().Address
	if want.FixedIP != nil {
		final = want.FixedIP.Address
	} else if want.ReleaseIP || !around.canFix(final) {
		final = ""
	}
	moves := want.FixedIP != nil && !port.has(final) || want.FixedIP == nil && want.ReleaseIP
	if len(changes) == 0 && moves || len(changes) == 1 && port.has(final) {
		changes = append([]portChange{{}}, changes...)
	}
	if len(changes) == 2 {
		spare := ""
		if final != "" {
			spare = around.spare(final)
		}
		if err := c.writePort(ctx, port, changes[0], spare); err != nil {
			return err
		}
		// Stopping here would leave the VM without its address.
		var cancel context.CancelFunc
		ctx, cancel = cleanupContext(ctx)
		defer cancel()
	}
	if len(changes) == 0 {
		return nil
	}
	err := c.writePort(ctx, port, changes[len(changes)-1], final)
	if err != nil && len(changes) == 2 && port.has(final) {
		return errors.Join(err, c.writePort(ctx, port, portChange{}, final))
	}
	return err
}

// writePort makes the address dynamic if ip is empty.
func (c *Client) writePort(ctx context.Context, port Port, change portChange, ip string) error {
	if ip == "" {
		_, err := ports.put(ctx, c, port.ID, change)
		return err
	}
	change.Addresses = []FixedIP{{Address: ip}}
	err := ports.putOnce(ctx, c, port.ID, change, func(now Port) bool { return now.has(ip) })
	if fault, ok := errors.AsType[*Fault](err); ok && strings.Contains(fault.Message, "already in use") {
		// OVN has handed it out since we looked.
		return fmt.Errorf("address %s is %w: %w", ip, errAddressBusy, err)
	}
	return err
}
