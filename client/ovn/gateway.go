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

// MaxPriority is the highest priority of a gateway chassis.
const MaxPriority = 32767

// Chassis is a host that may carry a router's gateway. The one with the highest priority does.
type Chassis struct {
	Name     string
	Priority int
}

// Gateway is what the REST API does not show of a router's gateway.
type Gateway struct {
	MAC string
	// Chassis has the highest priority first.
	Chassis []Chassis
}

// ValidateChassis returns a *client.InvalidError for a list that cannot be written.
func ValidateChassis(chassis []Chassis) error {
	for i, host := range chassis {
		switch {
		case host.Name == "":
			return client.Invalid("chassis_name", "must be a host's name, not empty")
		case slices.ContainsFunc(chassis[:i], func(other Chassis) bool { return other.Name == host.Name }):
			return client.Invalid("chassis_name", "%q is listed twice", host.Name)
		case host.Priority < 0 || host.Priority > MaxPriority:
			return client.Invalid("priority", "must be from 0 to %d, not %d", MaxPriority, host.Priority)
		}
	}
	return nil
}

// readGateway returns a port with no UUID for a router without a gateway.
func (db *connection) readGateway(ctx context.Context, routerID string) (routerPortRow, []chassisRow, error) {
	router, err := db.readRouter(ctx, routerID)
	if err != nil {
		return routerPortRow{}, nil, err
	}
	var ports []routerPortRow
	var rows []chassisRow
	name := "lrp" + router.ExternalIDs[gatewayPortKey]
	err = db.read(ctx, selectInto(&ports, routerPortTable, equal("name", name)), selectInto(&rows, chassisTable))
	if err != nil || len(ports) == 0 {
		return routerPortRow{}, nil, err
	}
	return ports[0], slices.DeleteFunc(rows, func(row chassisRow) bool { return !slices.Contains(ports[0].Chassis, row.UUID) }), nil
}

// Gateway implements Northbound.
func (c *Client) Gateway(ctx context.Context, routerID string) (Gateway, error) {
	if err := canonical(&routerID); err != nil {
		return Gateway{}, err
	}
	var port routerPortRow
	var rows []chassisRow
	err := c.run(ctx, func(db *connection) (err error) {
		port, rows, err = db.readGateway(ctx, routerID)
		return err
	})
	var chassis []Chassis
	for _, row := range rows {
		chassis = append(chassis, Chassis{row.Chassis, row.Priority})
	}
	slices.SortFunc(chassis, func(a, b Chassis) int { return cmp.Or(b.Priority-a.Priority, cmp.Compare(a.Name, b.Name)) })
	return Gateway{port.MAC, chassis}, err
}

// SetGatewayChassis implements Northbound.
func (c *Client) SetGatewayChassis(ctx context.Context, routerID string, chassis []Chassis) error {
	if err := cmp.Or(canonical(&routerID), ValidateChassis(chassis)); err != nil {
		return err
	}
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		port, rows, err := db.readGateway(ctx, routerID)
		if err != nil {
			return nil, err
		}
		if port.UUID == "" && len(chassis) > 0 {
			return nil, fmt.Errorf("router %s has no gateway to place on a host", routerID)
		}
		var operations []ovsdb.Operation
		var kept []string
		for _, host := range chassis {
			at := slices.IndexFunc(rows, func(row chassisRow) bool { return row.Chassis == host.Name })
			if at < 0 {
				id := NewID()
				kept = append(kept, id)
				// ovn-nbctl finds a row by this name.
				row := ovsdb.Row{"name": port.Name + "-" + host.Name, "chassis_name": host.Name, "priority": host.Priority}
				operations = append(operations, insert(chassisTable, id, row))
				continue
			}
			kept = append(kept, rows[at].UUID)
			if rows[at].Priority != host.Priority {
				operations = append(operations, update(chassisTable, rows[at].UUID, ovsdb.Row{"priority": host.Priority}))
			}
		}
		// A new gateway has lost what the router's rules had set.
		if len(chassis) > 0 {
			near, err := db.readPort(ctx, strings.TrimPrefix(port.Name, "lrp"))
			if err != nil {
				return nil, err
			}
			operations = append(operations, announce(near.portRow)...)
		}
		if len(operations) == 0 && len(kept) == len(rows) {
			return nil, nil
		}
		return append(operations,
			guard(routerPortTable, port.UUID, equal("gateway_chassis", references(port.Chassis...))),
			update(routerPortTable, port.UUID, ovsdb.Row{"gateway_chassis": references(kept...)})), nil
	})
}
