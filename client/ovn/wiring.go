package ovn

import (
	"context"
	"maps"
	"slices"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

// A rule or a load balancer works only together with rows around it, which change without it: a router gets an interface
// or a new gateway, and a VM is replaced. So one set of functions tells what those rows lack, for a read to report and
// for a write to add.

// repair is what is wrong, and the operations that put it right. Without operations all is well.
type repair struct {
	defect     string
	operations []ovsdb.Operation
}

type repairs []repair

func (all repairs) operations() (operations []ovsdb.Operation) {
	for _, each := range all {
		operations = append(operations, each.operations...)
	}
	return operations
}

func (all repairs) defects() (defects []string) {
	for _, each := range all {
		if len(each.operations) > 0 {
			defects = append(defects, each.defect)
		}
	}
	return defects
}

// announce has OVN tell the outside by gratuitous ARP where the router's addresses are, as when its gateway changes hosts.
func (t *topology) announce(router routerRow) repair {
	_, port := t.outside(router)
	return repair{"its address is not announced on the external network", announce(port)}
}

func announce(gateway portRow) []ovsdb.Operation {
	const option = "nat-addresses"
	if gateway.UUID == "" || gateway.Options[option] != "" {
		return nil
	}
	return rewrite(portTable, gateway.UUID, "options", gateway.Options, with(gateway.Options, option, "router"))
}

// wireBalancer is for a row as it is, or as the same transaction has left it.
func (t *topology) wireBalancer(router routerRow, row balancerRow) repairs {
	if len(t.heldBackBy(router, row)) > 0 {
		return nil
	}
	probes := t.probesFor(router, row)
	probing := repair{defect: "its health check does not probe each member's port"}
	if !maps.Equal(probes, row.Probes) {
		probing.operations = []ovsdb.Operation{update(balancerTable, row.UUID, ovsdb.Row{"ip_port_mappings": mapOf(probes)})}
	}
	row.Probes = probes
	return repairs{t.attach(row, t.inside(router)), probing, t.reserve(row, t.addressesOf(router, row))}
}

// attach puts a load balancer on just these networks. On the router alone, a member's reply to a neighbour would skip it.
func (t *topology) attach(row balancerRow, networks []switchRow) repair {
	attaching := repair{defect: "it does not serve just the networks behind its router"}
	for _, network := range t.switches {
		how, wanted := ovsdb.MutateOperationDelete, slices.ContainsFunc(networks, func(n switchRow) bool { return n.UUID == network.UUID })
		if wanted {
			how = ovsdb.MutateOperationInsert
		}
		if slices.Contains(network.Balancers, row.UUID) != wanted {
			attaching.operations = append(attaching.operations, link(switchTable, network.UUID, "load_balancer", how, row.UUID))
		}
	}
	return attaching
}

// retie moves a floating IP to the port that has its address now.
func (t *topology) retie(router routerRow, row natRow) []ovsdb.Operation {
	port, err := t.tiedPort(router, row.rule(), row.rule())
	if err != nil || port == row.rule().PortID {
		return nil
	}
	return []ovsdb.Operation{update(natTable, row.UUID, ovsdb.Row{"logical_port": setOf(port)})}
}

// condition is that of a rule or a load balancer which the router has.
func (db *connection) condition(ctx context.Context, t *topology, router routerRow, id string) (condition Condition, err error) {
	nat, balancer := first(t.nat, func(row natRow) bool { return row.UUID == id }), t.balancer(id)
	if err := db.readVMPorts(ctx, t); err != nil {
		return condition, err
	}
	condition.Conflicts = t.conflicts(router, where(t.claimsOf(router), func(claim NAT) bool { return claim.ID == id }))
	condition.Unmarked = nat.ExternalIDs[kindKey]+balancer.ExternalIDs[kindKey] == ""
	switch {
	case nat.UUID != "":
		port, err := t.tiedPort(router, nat.rule(), nat.rule())
		condition.Detached = err != nil || port != nat.rule().PortID
		condition.Defects = repairs{t.announce(router)}.defects()
	case !t.isShared(router, balancer):
		condition.Defects = append(t.wireBalancer(router, balancer), t.announce(router)).defects()
		condition.Doubts = t.doubts(router, balancer)
		if len(balancer.VIPs) > 1 {
			condition.Defects = append(condition.Defects, "it serves further addresses")
		}
	}
	return condition, nil
}

// Rewire implements Northbound.
func (c *Client) Rewire(ctx context.Context, id string) (clashes []string, err error) {
	if err := canonical(&id); err != nil {
		return nil, err
	}
	err = c.change(ctx, func(db *connection) (operations []ovsdb.Operation, err error) {
		clashes = nil
		t, err := db.readTopology(ctx)
		for _, router := range t.routers {
			if router.UUID != id && !slices.ContainsFunc(t.inside(router), func(network switchRow) bool { return network.UUID == id }) {
				continue
			}
			nat := where(t.natOf(router), func(row natRow) bool { return row.ExternalIDs[kindKey] != "" })
			balancers := where(t.balancersOf(router), func(row balancerRow) bool {
				return row.ExternalIDs[kindKey] != "" && !t.isShared(router, row)
			})
			if err == nil && len(nat)+len(balancers) > 0 {
				err = db.readVMPorts(ctx, t)
			}
			guards, changes := t.guards(router), []ovsdb.Operation(nil)
			for _, row := range nat {
				changes = append(changes, t.retie(router, row)...)
			}
			for _, row := range balancers {
				clashes = append(clashes, t.clashes(router, row)...)
				changes = append(changes, t.wireBalancer(router, row).operations()...)
			}
			if len(changes) > 0 {
				operations = slices.Concat(operations, guards, changes)
			}
		}
		return operations, err
	})
	return clashes, err
}
