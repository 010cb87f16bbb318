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

func (t *topology) rulesOf(router routerRow) (rules []NAT) {
	for _, row := range t.natOf(router) {
		rules = append(rules, row.rule())
	}
	for _, row := range t.balancersOf(router) {
		if rule, ok := row.rule(); ok {
			rules = append(rules, rule)
		}
	}
	slices.SortFunc(rules, func(a, b NAT) int { return cmp.Compare(a.ID, b.ID) })
	return rules
}

func (t *topology) rule(router routerRow, id string) (NAT, error) {
	rule := first(t.rulesOf(router), func(rule NAT) bool { return rule.ID == id })
	if rule.ID == "" {
		return rule, fmt.Errorf("NAT rule %s of router %s: %w", id, router.UUID, client.ErrNotFound)
	}
	return rule, nil
}

// NATRules implements Northbound.
func (c *Client) NATRules(ctx context.Context, routerID string) (rules []NAT, err error) {
	err = c.look(ctx, routerID, func(_ *connection, t *topology, router routerRow) error {
		rules = t.rulesOf(router)
		return nil
	})
	return rules, err
}

// NATRule implements Northbound.
func (c *Client) NATRule(ctx context.Context, routerID, id string) (rule NAT, condition Condition, err error) {
	err = c.look(ctx, routerID, func(db *connection, t *topology, router routerRow) (err error) {
		if rule, err = t.rule(router, strings.ToLower(id)); err == nil {
			condition, err = db.condition(ctx, t, router, rule.ID)
		}
		return err
	})
	return rule, condition, err
}

// CreateNAT implements Northbound.
func (c *Client) CreateNAT(ctx context.Context, routerID string, rule NAT) error {
	return c.writeNAT(ctx, routerID, rule, false)
}

// UpdateNAT implements Northbound.
func (c *Client) UpdateNAT(ctx context.Context, routerID string, rule NAT) error {
	return c.writeNAT(ctx, routerID, rule, true)
}

func (c *Client) writeNAT(ctx context.Context, routerID string, rule NAT, mustExist bool) error {
	if err := cmp.Or(canonical(&rule.ID), rule.Validate()); err != nil {
		return err
	}
	return c.changeRouter(ctx, routerID, func(t *topology, router routerRow) ([]ovsdb.Operation, error) {
		old, err := t.rule(router, rule.ID)
		if err != nil && mustExist {
			return nil, err
		}
		if old.ID != "" && !ChangesInPlace(old.Type, rule.Type) {
			return nil, client.Invalid("type", "cannot change from %s to %s in place; replace the rule", old.Type, rule.Type)
		}
		if err := t.newConflict(router, []NAT{rule}); err != nil {
			return nil, err
		}
		if rule.Type == PAT {
			return t.putBalancer(router, rule.asBalancer(), ruleKind)
		}
		if rule.PortID, err = t.tiedPort(router, rule, old); err != nil {
			return nil, err
		}
		return append(t.putNAT(router, rule), t.announce(router).operations...), nil
	})
}

func (t *topology) putNAT(router routerRow, rule NAT) []ovsdb.Operation {
	switch old := first(t.natOf(router), func(row natRow) bool { return row.UUID == rule.ID }); {
	case old.UUID == "":
		return []ovsdb.Operation{
			insert(natTable, rule.ID, rule.columns(old)), link(routerTable, router.UUID, "nat", ovsdb.MutateOperationInsert, rule.ID),
		}
	case old.rule() != rule || old.ExternalIDs[kindKey] == "":
		return []ovsdb.Operation{update(natTable, rule.ID, rule.columns(old))}
	}
	return nil
}

// DeleteNAT implements Northbound.
func (c *Client) DeleteNAT(ctx context.Context, routerID, id string) error {
	return c.delete(ctx, routerID, id, func(row balancerRow) bool {
		_, isRule := row.rule()
		return isRule
	})
}

// delete deletes a NAT row, or a load balancer that is still what the caller took it for.
func (c *Client) delete(ctx context.Context, routerID, id string, isMeant func(balancerRow) bool) error {
	if err := canonical(&routerID, &id); err != nil {
		return err
	}
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		t, err := db.readTopology(ctx)
		if err != nil {
			return nil, err
		}
		router, _ := t.router(routerID) // a load balancer outlives its router
		if slices.Contains(router.NAT, id) {
			// The database drops a NAT row that no router refers to.
			return []ovsdb.Operation{link(routerTable, routerID, "nat", ovsdb.MutateOperationDelete, id)}, nil
		}
		if row := t.balancer(id); row.UUID != "" && isMeant(row) {
			return t.dropBalancer(router, row), nil
		}
		return nil, nil
	})
}
