package ovn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"

	"terraform-provider-zvirt/client"
)

// The REST API's "port security" is two things in OVN: an anti-spoofing filter in
// the column port_security, and membership of a group that drops all IP traffic
// which no security group allows. OVN learns MACs only on a port with the address
// "unknown" and no filter. So MAC learning lifts the filter and keeps the
// membership: security groups go on applying, though the REST API, which looks
// at the filter alone, then reports port security as off.

const (
	unknownAddress = "unknown"
	dropAllGroup   = "DropAll"
	defaultGroup   = "Default"
)

// Port is the truth about a port.
type Port struct {
	MACLearning bool
	// Filtered means that security groups decide what IP traffic passes.
	Filtered bool
	// AllowedMAC is the one that the anti-spoofing filter lets through, or "" without that filter.
	AllowedMAC string
	Dynamic    bool
	// LacksDHCP means that its network has a subnet, which does not serve it.
	LacksDHCP bool
	// InDefaultUnseen means that it is in the group Default, and the SDN service does not show that.
	InDefaultUnseen bool
}

// Spoofable is the defect of a port whose MAC learning a start has dropped, which leaves the filter off.
const Spoofable = "its port lets spoofed MAC addresses through"

// Defects says what keeps the port from working for a NIC with a MAC address. A write through the SDN service mends each.
func (p Port) Defects(mac string) (defects []string) {
	if p.AllowedMAC != "" && !strings.EqualFold(p.AllowedMAC, mac) {
		defects = append(defects, "its port lets only another MAC address through")
	}
	if p.Filtered && p.AllowedMAC == "" && !p.MACLearning {
		defects = append(defects, Spoofable)
	}
	if p.LacksDHCP {
		defects = append(defects, "its port gets no answer from DHCP")
	}
	return defects
}

func (p portRow) isDynamic() bool {
	return slices.ContainsFunc(p.Addresses, func(address string) bool { return strings.HasSuffix(address, "dynamic") })
}

type portState struct {
	portRow
	Port
}

func (db *connection) readPortState(ctx context.Context, what string, is ovsdb.Condition) (portState, error) {
	var ports []portRow
	var groups []groupRow
	var subnets []subnetRow
	err := db.read(ctx, selectInto(&ports, portTable, is),
		selectInto(&groups, groupTable, equal("name", dropAllGroup)), selectInto(&groups, groupTable, equal("name", defaultGroup)))
	if err != nil || len(ports) == 0 {
		return portState{}, cmp.Or(err, fmt.Errorf("%s: %w", what, client.ErrNotFound))
	}
	row := ports[0]
	port := Port{MACLearning: slices.Contains(row.Addresses, unknownAddress) && len(row.PortSecurity) == 0, Dynamic: row.isDynamic()}
	port.AllowedMAC, _, _ = strings.Cut(strings.Join(row.PortSecurity, " "), " ")
	for _, group := range where(groups, func(group groupRow) bool { return slices.Contains(group.Ports, row.UUID) }) {
		shown := strings.Fields(row.ExternalIDs[groupsKey])
		if group.Name == dropAllGroup {
			port.Filtered = true
		} else {
			port.InDefaultUnseen = !slices.Contains(shown, group.Name) && !slices.Contains(shown, group.UUID)
		}
	}
	if row.DHCPv4 == nil && row.DHCPv6 == nil {
		var networks []switchRow
		err = db.read(ctx, selectInto(&networks, switchTable, includes("ports", references(row.UUID))), selectInto(&subnets, subnetTable))
		port.LacksDHCP = len(networks) > 0 && (&topology{subnets: subnets}).subnetOf(networks[0]).UUID != ""
	}
	return portState{row, port}, err
}

func (db *connection) readPort(ctx context.Context, id string) (portState, error) {
	return db.readPortState(ctx, "port "+id, equal("name", strings.ToLower(id)))
}

// Port implements Northbound.
func (c *Client) Port(ctx context.Context, portID string) (Port, error) {
	var port portState
	err := c.run(ctx, func(db *connection) (err error) {
		port, err = db.readPort(ctx, portID)
		return err
	})
	return port.Port, err
}

// NICPort implements Northbound.
func (c *Client) NICPort(ctx context.Context, nicID string) (Port, error) {
	var port portState
	err := c.run(ctx, func(db *connection) (err error) {
		port, err = db.readPortState(ctx, "port of NIC "+nicID, labelled(deviceKey, nicID))
		return err
	})
	return port.Port, err
}

// SetMACLearning implements Northbound.
func (c *Client) SetMACLearning(ctx context.Context, portID string, on bool) error {
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		port, err := db.readPort(ctx, portID)
		if err != nil {
			return nil, err
		}
		addresses := slices.DeleteFunc(slices.Clone(port.Addresses), func(address string) bool { return address == unknownAddress })
		if port.Type != "" || len(addresses) == 0 {
			return nil, fmt.Errorf("port %s is not a VM's port", portID)
		}
		filter := port.PortSecurity
		if on {
			addresses, filter = append(addresses, unknownAddress), nil
		} else if port.Filtered && len(filter) == 0 {
			mac, _, _ := strings.Cut(addresses[0], " ")
			filter = []string{mac}
		}
		if len(addresses) == len(port.Addresses) && len(filter) == len(port.PortSecurity) {
			return nil, nil
		}
		return []ovsdb.Operation{
			guard(portTable, port.UUID, equal("addresses", setOf(port.Addresses...)), equal("port_security", setOf(port.PortSecurity...))),
			update(portTable, port.UUID, ovsdb.Row{"addresses": setOf(addresses...), "port_security": setOf(filter...)}),
		}, nil
	})
}
