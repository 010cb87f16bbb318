package ovn

import (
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
)

// Port is the truth about a port's security.
type Port struct {
	MACLearning bool
	// Filtered means that security groups decide what IP traffic passes.
	Filtered bool
}

type portState struct {
	portRow
	filtered bool
}

func (db *connection) readPort(ctx context.Context, id string, more ...query) (portRow, error) {
	var ports []portRow
	if err := db.read(ctx, append(more, selectInto(&ports, portTable, equal("name", id)))...); err != nil {
		return portRow{}, err
	}
	if len(ports) == 0 {
		return portRow{}, fmt.Errorf("port %s: %w", id, client.ErrNotFound)
	}
	return ports[0], nil
}

func (db *connection) readPortState(ctx context.Context, id string) (portState, error) {
	var groups []groupRow
	port, err := db.readPort(ctx, strings.ToLower(id), selectInto(&groups, groupTable, equal("name", dropAllGroup)))
	return portState{port, len(groups) > 0 && slices.Contains(groups[0].Ports, port.UUID)}, err
}

// Port implements Northbound.
func (c *Client) Port(ctx context.Context, portID string) (Port, error) {
	var port portState
	err := c.run(ctx, func(db *connection) (err error) {
		port, err = db.readPortState(ctx, portID)
		return err
	})
	return Port{MACLearning: slices.Contains(port.Addresses, unknownAddress) && len(port.PortSecurity) == 0, Filtered: port.filtered}, err
}

// SetMACLearning implements Northbound.
func (c *Client) SetMACLearning(ctx context.Context, portID string, on bool) error {
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		port, err := db.readPortState(ctx, portID)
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
		} else if port.filtered && len(filter) == 0 {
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
