package ovn

import (
	"context"
	"fmt"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"

	"terraform-provider-zvirt/client"
)

// IsGatewayExposed reports whether OVN may give a subnet's gateway to a port. It spares only the first address, and IPv6 goes by MAC.
func IsGatewayExposed(cidr, gateway string) bool {
	prefix := span(cidr)
	return prefix.Addr().Is4() && prefix.Overlaps(span(gateway)) && span(gateway).Addr() != prefix.Addr().Next()
}

// mendDHCP takes out what the SDN service adds at each update. With it, OVN drops the whole DHCPv6 reply.
func mendDHCP(subnet subnetRow) repair {
	options := subnet.Options
	if span(subnet.CIDR).Addr().Is6() {
		options = with(with(options, "lease_time", ""), "server_mac", "")
	}
	return repair{"DHCPv6 does not answer", rewrite(subnetTable, subnet.UUID, "options", subnet.Options, options)}
}

// reserveGateway keeps the gateway's address from dynamic ports, or with false lets go of it.
func (t *topology) reserveGateway(subnet subnetRow, on bool) []ovsdb.Operation {
	var wanted []reservation
	network := t.network(subnet.ExternalIDs[networkKey])
	holder := t.holder(network, subnet.gateway())
	isFixed := holder.UUID != "" && holder.Type != routerPort && !holder.isDynamic() // a VM that routes
	if on && !isFixed && IsGatewayExposed(subnet.CIDR, subnet.gateway()) {
		wanted = []reservation{reservationOn(network, subnet.gateway())}
	}
	return append(t.exclude(reservationsIn(subnet.ExternalIDs), wanted),
		rewrite(subnetTable, subnet.UUID, "external_ids", subnet.ExternalIDs, withReservations(subnet.ExternalIDs, wanted))...)
}

func (db *connection) readSubnet(ctx context.Context, id string) (*topology, subnetRow, error) {
	t, err := db.readTopology(ctx)
	subnet := first(t.subnets, func(row subnetRow) bool { return strings.EqualFold(row.UUID, id) })
	switch {
	case err != nil:
	case subnet.UUID == "":
		err = fmt.Errorf("subnet %s: %w", id, client.ErrNotFound)
	case IsGatewayExposed(subnet.CIDR, subnet.gateway()):
		err = db.readVMPorts(ctx, t)
	}
	return t, subnet, err
}

// SubnetDefects implements Northbound.
func (c *Client) SubnetDefects(ctx context.Context, id string) (defects []string, err error) {
	err = c.run(ctx, func(db *connection) error {
		t, subnet, err := db.readSubnet(ctx, id)
		defects = repairs{mendDHCP(subnet)}.defects()
		if t.holder(t.network(subnet.ExternalIDs[networkKey]), subnet.gateway()).isDynamic() {
			defects = append(defects, "a port was given its gateway_ip")
		}
		return err
	})
	return defects, err
}

// MendSubnet implements Northbound.
func (c *Client) MendSubnet(ctx context.Context, id string) error {
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		t, subnet, err := db.readSubnet(ctx, id)
		return append(mendDHCP(subnet).operations, t.reserveGateway(subnet, true)...), err
	})
}

// ReleaseGateway implements Northbound.
func (c *Client) ReleaseGateway(ctx context.Context, subnetID string) error {
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		t, subnet, err := db.readSubnet(ctx, subnetID)
		return t.reserveGateway(subnet, false), err
	})
}
