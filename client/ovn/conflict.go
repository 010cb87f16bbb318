package ovn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

// ConflictError is something that an address or a rule cannot stand beside.
type ConflictError struct {
	// With names it within a sentence. ID is that of the rule, the load balancer or the router, if it is one.
	With, ID string
	Reason   string
	// Address is set where it must give that up altogether, as opposed to a rule of the same router.
	Address string
}

// Is makes every conflict match ErrConflict.
func (e *ConflictError) Is(target error) bool { return target == ErrConflict }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("it conflicts with %s: %s", e.With, e.Reason)
}

// Conflict says why two rules cannot be on one router, or "" if they can.
// A one-to-one rule inside a wider SNAT range is no conflict: OVN prefers it.
func Conflict(a, b NAT) string {
	if span(a.ExternalIP).Overlaps(span(b.ExternalIP)) {
		switch {
		case a.forwardsPort() && b.forwardsPort():
			if a.Protocol == b.Protocol && a.ExternalPort == b.ExternalPort {
				return fmt.Sprintf("both forward %s port %d of %s", a.Protocol, a.ExternalPort, a.ExternalIP)
			}
		case a.isOneToOne() || b.isOneToOne():
			return fmt.Sprintf("a one-to-one rule needs %s for itself", a.ExternalIP)
		case a.isInbound() && b.isInbound():
			return fmt.Sprintf("both take traffic that arrives for %s", a.ExternalIP)
		}
	}
	switch first, second := span(a.LogicalIP), span(b.LogicalIP); {
	case !first.Overlaps(second):
	case a.IsOutbound() && b.IsOutbound() && (first == second || a.Type == b.Type):
		return fmt.Sprintf("both translate the source of traffic, and %s overlaps %s", a.LogicalIP, b.LogicalIP)
	case a.Type == FloatingIP && b.forwardsPort(), b.Type == FloatingIP && a.forwardsPort():
		return fmt.Sprintf(`the replies of %s would leave from its own host under its floating IP; give that rule type = "nat"`,
			a.LogicalIP)
	}
	return ""
}

// claimsOf describes all that a router translates as rules.
func (t *topology) claimsOf(router routerRow) (claims []NAT) {
	for _, row := range t.natOf(router) {
		claims = append(claims, row.rule())
	}
	for _, row := range t.balancersOf(router) {
		claims = append(claims, row.claims()...)
	}
	slices.SortStableFunc(claims, func(a, b NAT) int { return cmp.Compare(a.ID, b.ID) })
	return claims
}

// conflicts lists what is in the way of the claims of one rule or load balancer.
func (t *topology) conflicts(router routerRow, claims []NAT) (found []ConflictError) {
	if len(claims) == 0 {
		return nil
	}
	own := claims[0]
	for _, other := range t.claimsOf(router) {
		for _, claim := range claims {
			if reason := Conflict(claim, other); reason != "" && other.ID != own.ID {
				with := fmt.Sprintf("the router's %s (%s)", other.Label(), other.ID)
				found = append(found, ConflictError{With: with, ID: other.ID, Reason: reason})
			}
		}
	}
	if outside, _ := t.outside(router); t.faces(router, outside, own) {
		found = append(found, t.takersOutside(router, outside, own.ExternalIP)...)
	} else if own.Type == Balancing {
		found = append(found, t.takersOn(t.insideWith(router, own.ExternalIP), own.ExternalIP, "")...)
	}
	return slices.Compact(found)
}

// faces reports whether a router with its gateway on a network has the address of a claim there. A load balancer's
// address from no subnet of that wire is an inside one, whose interface may be in the making.
func (t *topology) faces(router routerRow, outside switchRow, claim NAT) bool {
	if t.insideWith(router, claim.ExternalIP).UUID != "" {
		return false
	}
	return claim.Type != Balancing || slices.ContainsFunc(t.switches, func(network switchRow) bool {
		return t.segment(network) == t.segment(outside) && span(t.subnetOf(network).CIDR).Overlaps(span(claim.ExternalIP))
	})
}

// newConflict lets through what a row was in conflict with already, so that it can still be changed in other ways.
func (t *topology) newConflict(router routerRow, claims []NAT) error {
	before := t.conflicts(router, where(t.claimsOf(router), func(claim NAT) bool { return claim.ID == claims[0].ID }))
	for _, conflict := range t.conflicts(router, claims) {
		if !slices.Contains(before, conflict) {
			return &conflict
		}
	}
	return nil
}

const bothAnswer = "both would answer for "

// takersOn lists what has an address on a network, other than the port that is called own.
func (t *topology) takersOn(network switchRow, ip, own string) []ConflictError {
	taker := ConflictError{Reason: bothAnswer + ip, Address: ip}
	switch port := t.holder(network, ip); {
	case span(t.subnetOf(network).gateway()).Overlaps(span(ip)):
		taker.With = "the gateway_ip of subnet " + t.subnetOf(network).UUID
	case slices.ContainsFunc(t.probeSources(network), func(source string) bool { return span(source) == span(ip) }):
		taker.With = "the source of the health checks on its subnet"
	case port.UUID == "" || port.Name == own:
		return nil
	case port.Type == routerPort:
		taker.With, taker.ID = "router "+port.ExternalIDs[deviceKey], port.ExternalIDs[deviceKey]
	default:
		taker.With, taker.ID = "port "+port.Name, port.ExternalIDs[deviceKey]
	}
	return []ConflictError{taker}
}

// takersOutside lists what would answer for an address beside a router whose gateway is on a network.
func (t *topology) takersOutside(router routerRow, outside switchRow, ip string) (takers []ConflictError) {
	for _, network := range t.switches {
		if outside.UUID != "" && t.segment(network) == t.segment(outside) {
			takers = append(takers, t.takersOn(network, ip, router.ExternalIDs[gatewayPortKey])...)
		}
	}
	return append(takers, t.rulesOutside(router, outside, ip)...)
}

// rulesOutside is the part of those that are rules and load balancers of other routers.
func (t *topology) rulesOutside(router routerRow, outside switchRow, ip string) (takers []ConflictError) {
	for _, neighbour := range t.neighbours(router, outside) {
		for _, claim := range t.claimsOf(neighbour) {
			if span(claim.ExternalIP) == span(ip) && t.faces(neighbour, outside, claim) {
				takers = append(takers, takenBy(neighbour, claim, ip))
			}
		}
	}
	return slices.Compact(takers)
}

// rulesInside lists the rules and load balancers that have an address on a network behind their router, or probe from it.
func (t *topology) rulesInside(network switchRow, ip string) (takers []ConflictError) {
	for _, router := range t.routers {
		if network.UUID == "" || t.insideWith(router, ip).UUID != network.UUID {
			continue
		}
		for _, claim := range t.claimsOf(router) {
			if span(claim.ExternalIP) == span(ip) {
				takers = append(takers, takenBy(router, claim, ip))
			} else if slices.Contains(t.sourcesOf(network, t.balancer(claim.ID)), ip) {
				taker := takenBy(router, claim, ip)
				taker.With = "the health checks of " + taker.With
				takers = append(takers, taker)
			}
		}
	}
	return slices.Compact(takers)
}

func takenBy(router routerRow, claim NAT, ip string) ConflictError {
	return ConflictError{fmt.Sprintf("the %s (%s) of router %s", claim.Label(), claim.ID, router.UUID), claim.ID, bothAnswer + ip, ip}
}

// neighbours returns the other routers whose gateways hear a network.
func (t *topology) neighbours(router routerRow, outside switchRow) []routerRow {
	return where(t.routers, func(other routerRow) bool {
		if outside.UUID == "" || other.UUID == router.UUID || len(other.NAT)+len(other.Balancers) == 0 {
			return false
		}
		theirs, _ := t.outside(other)
		return theirs.UUID != "" && t.segment(theirs) == t.segment(outside)
	})
}

// guards fail if the rules that a router's conflicts were judged by have changed.
func (t *topology) guards(router routerRow) (guards []ovsdb.Operation) {
	outside, _ := t.outside(router)
	for _, each := range append(t.neighbours(router, outside), router) {
		guards = append(guards, guard(routerTable, each.UUID,
			equal("nat", references(each.NAT...)), equal("load_balancer", references(each.Balancers...))))
	}
	for _, row := range t.natOf(router) {
		guards = append(guards, guard(natTable, row.UUID,
			equal("type", row.Type), equal("external_ip", row.ExternalIP), equal("logical_ip", row.LogicalIP)))
	}
	for _, row := range t.balancersOf(router) {
		still := []ovsdb.Condition{equal("vips", mapOf(row.VIPs))}
		if row.Protocol != nil {
			still = append(still, equal("protocol", setOf(*row.Protocol)))
		}
		guards = append(guards, guard(balancerTable, row.UUID, still...))
	}
	return guards
}

// Survey is how the claims of a rule or a load balancer would fare on a router.
type Survey struct {
	Conflicts []ConflictError
	// Segment is the same for routers that cannot both have the address. It is empty where no other could clash.
	Segment string
}

// Survey implements Northbound.
func (c *Client) Survey(ctx context.Context, routerID string, claims []NAT) (survey Survey, err error) {
	err = c.look(ctx, routerID, func(db *connection, t *topology, router routerRow) error {
		if err := db.readVMPorts(ctx, t); err != nil {
			return err
		}
		survey = Survey{Conflicts: t.conflicts(router, claims)}
		if outside, _ := t.outside(router); t.faces(router, outside, claims[0]) {
			survey.Segment = t.segment(outside)
		}
		return nil
	})
	return survey, err
}

// Takers implements Northbound.
func (c *Client) Takers(ctx context.Context, networkID, ip, routerID string) (takers []ConflictError, err error) {
	err = c.run(ctx, func(db *connection) error {
		t, err := db.readTopology(ctx)
		if err != nil {
			return err
		}
		network := t.network(strings.ToLower(networkID))
		router, _ := t.router(strings.ToLower(routerID)) // a VM has none, nor has a router that is yet to be made
		takers = append(t.rulesOutside(router, network, ip), t.rulesInside(network, ip)...)
		if former, _ := t.outside(router); router.UUID == "" || t.segment(former) == t.segment(network) {
			return nil
		}
		if err := db.readVMPorts(ctx, t); err != nil {
			return err
		}
		for _, claim := range t.claimsOf(router) {
			if t.faces(router, network, claim) {
				takers = append(takers, t.takersOutside(router, network, claim.ExternalIP)...)
			}
		}
		return nil
	})
	return slices.Compact(takers), err
}
