package ovn

import (
	"fmt"
	"slices"
)

// A load balancer may be made before its router's interfaces, when nothing can be checked against the subnets behind them.

// heldBackBy lists what has the inside address of a load balancer that does not serve that address's network yet.
// Wiring it up would take their traffic.
func (t *topology) heldBackBy(router routerRow, row balancerRow) (takers []ConflictError) {
	for _, each := range row.served() {
		network := t.insideWith(router, each.IP)
		if row.ExternalIDs[kindKey] == balancerKind && !slices.Contains(network.Balancers, row.UUID) {
			takers = append(takers, t.takersOn(network, each.IP, "")...)
		}
	}
	return takers
}

// takenSources describes the chosen sources that probes avoid.
func (t *topology) takenSources(router routerRow, row balancerRow) (doubts []string) {
	for _, source := range row.chosenSources() {
		if t.isInUse(router, source) {
			doubts = append(doubts, fmt.Sprintf("source_ips has %s, which is in use. Choose a free address of that subnet", source))
		}
	}
	return doubts
}

// doubts describes the settings of a load balancer that do not work as they read.
func (t *topology) doubts(router routerRow, row balancerRow) []string {
	if row.ExternalIDs[kindKey] != balancerKind {
		return nil
	}
	doubts := t.takenSources(router, row)
	for _, source := range row.chosenSources() {
		if t.insideWith(router, source).UUID == "" {
			doubts = append(doubts, fmt.Sprintf("source_ips has %s, which is on no subnet behind its router, and so is not used", source))
		}
	}
	for _, member := range t.describe(row).Members {
		if t.insideWith(router, member.IP).UUID == "" {
			doubts = append(doubts, fmt.Sprintf("its member %s is on no subnet behind its router, so it is not probed, "+
				"and only a route can reach it. Give the router an interface on that subnet", member.IP))
		}
	}
	return slices.Compact(doubts)
}

// clashes describes what wireBalancer leaves out because an address is in use.
func (t *topology) clashes(router routerRow, row balancerRow) (all []string) {
	for _, taker := range t.heldBackBy(router, row) {
		all = append(all, taker.Error()+". Change one of the two")
	}
	all = append(all, t.takenSources(router, row)...)
	for i, clash := range all {
		all[i] = fmt.Sprintf("Load balancer %s: %s", row.UUID, clash)
	}
	return all
}
