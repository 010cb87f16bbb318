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

// The keys under which the SDN service keeps what OVN has no column for.
const (
	deviceKey      = "ovirt_device_id"
	gatewayPortKey = "ovirt_gateway_port"
	networkKey     = "ovirt_network_id"
	groupsKey      = "ovirt_security_groups"
)

const routerPort, physicalPort = "router", "localnet"

// topology is the routers, what they translate, and the networks that they join.
type topology struct {
	routers     []routerRow
	routerPorts []routerPortRow
	switches    []switchRow
	subnets     []subnetRow
	nat         []natRow
	balancers   []balancerRow
	checks      []checkRow
	// ports goes by the UUID of the row. It lacks those of VMs, which are many, until readVMPorts.
	ports map[string]portRow
}

func (db *connection) readTopology(ctx context.Context) (*topology, error) {
	t := &topology{ports: map[string]portRow{}}
	var links []portRow
	err := db.read(ctx, selectInto(&t.routers, routerTable), selectInto(&t.routerPorts, routerPortTable),
		selectInto(&t.switches, switchTable), selectInto(&t.subnets, subnetTable), selectInto(&t.nat, natTable),
		selectInto(&t.balancers, balancerTable), selectInto(&t.checks, checkTable),
		selectInto(&links, portTable, ovsdb.NewCondition("type", ovsdb.ConditionNotEqual, "")))
	t.add(links)
	slices.SortFunc(t.switches, func(a, b switchRow) int { return cmp.Compare(a.UUID, b.UUID) })
	return t, err
}

func (db *connection) readVMPorts(ctx context.Context, t *topology) error {
	var ports []portRow
	err := db.read(ctx, selectInto(&ports, portTable))
	t.add(ports)
	return err
}

// readWhole is readTopology with the ports of VMs.
func (db *connection) readWhole(ctx context.Context) (*topology, error) {
	t, err := db.readTopology(ctx)
	if err != nil {
		return nil, err
	}
	return t, db.readVMPorts(ctx, t)
}

func (t *topology) add(ports []portRow) {
	for _, port := range ports {
		t.ports[port.UUID] = port
	}
}

func (t *topology) router(id string) (routerRow, error) {
	router := first(t.routers, func(row routerRow) bool { return row.UUID == id })
	if router.UUID == "" {
		return router, fmt.Errorf("router %s: %w", id, ErrNoRouter)
	}
	return router, nil
}

func (t *topology) network(id string) switchRow {
	return first(t.switches, func(row switchRow) bool { return row.UUID == id })
}

func (t *topology) natOf(router routerRow) []natRow {
	return where(t.nat, func(row natRow) bool { return slices.Contains(router.NAT, row.UUID) })
}

func (t *topology) balancersOf(router routerRow) []balancerRow {
	return where(t.balancers, func(row balancerRow) bool { return slices.Contains(router.Balancers, row.UUID) })
}

func (t *topology) subnetOf(network switchRow) subnetRow {
	return first(t.subnets, func(row subnetRow) bool { return network.UUID != "" && row.ExternalIDs[networkKey] == network.UUID })
}

// portOn returns a network's first port that matches.
func (t *topology) portOn(network switchRow, matches func(portRow) bool) portRow {
	return t.ports[first(network.Ports, func(id string) bool { return t.ports[id].UUID != "" && matches(t.ports[id]) })]
}

// holder returns the port of a VM or a router that has an address on a network.
func (t *topology) holder(network switchRow, ip string) portRow {
	return t.portOn(network, func(port portRow) bool {
		if port.Type != routerPort {
			return port.hasAddress(ip)
		}
		far := first(t.routerPorts, func(row routerPortRow) bool { return row.Name == port.Options["router-port"] })
		return slices.ContainsFunc(far.Networks, func(cidr string) bool {
			own, _, _ := strings.Cut(cidr, "/")
			return span(own) == span(ip)
		})
	})
}

// outside returns the network that a router's gateway is on, and the gateway's port there.
func (t *topology) outside(router routerRow) (switchRow, portRow) {
	for _, network := range t.switches {
		port := t.portOn(network, func(port portRow) bool { return port.Name == router.ExternalIDs[gatewayPortKey] })
		if port.UUID != "" {
			return network, port
		}
	}
	return switchRow{}, portRow{}
}

// inside returns the networks that a router has an interface on.
func (t *topology) inside(router routerRow) []switchRow {
	return where(t.switches, func(network switchRow) bool {
		return t.portOn(network, func(port portRow) bool {
			return port.Type == routerPort && port.ExternalIDs[deviceKey] == router.UUID && port.Name != router.ExternalIDs[gatewayPortKey]
		}).UUID != ""
	})
}

// insideWith returns the one of those networks whose subnet has an address.
func (t *topology) insideWith(router routerRow, ip string) switchRow {
	return first(t.inside(router), func(network switchRow) bool { return span(t.subnetOf(network).CIDR).Overlaps(span(ip)) })
}

// segment is the same for networks whose machines hear each other's ARP: those on one physical network and VLAN.
func (t *topology) segment(network switchRow) string {
	link := t.portOn(network, func(port portRow) bool { return port.Type == physicalPort })
	if link.UUID == "" {
		return network.UUID
	}
	return fmt.Sprint(link.Options["network_name"], " ", client.Value(link.VLAN))
}

func (p portRow) hasAddress(ip string) bool {
	words := strings.Fields(strings.Join(p.Addresses, " ") + " " + valueOf(p.DynamicAddresses))
	return span(ip).IsValid() && slices.ContainsFunc(words, func(word string) bool { return span(word) == span(ip) })
}

// gateway is kept among the options, but for IPv6, whose DHCP has no such option.
func (s subnetRow) gateway() string { return cmp.Or(s.Options["router"], s.ExternalIDs["router"]) }
