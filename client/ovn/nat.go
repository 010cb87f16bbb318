package ovn

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"

	"terraform-provider-zvirt/client"
)

// translations are the NAT rows and load balancers of one router.
type translations struct {
	router    routerRow
	nat       []natRow
	balancers []balancerRow
}

func (db *connection) readTranslations(ctx context.Context, routerID string, where ...ovsdb.Condition) (t translations, err error) {
	t.router, err = db.readRouter(ctx, routerID, selectInto(&t.nat, natTable, where...), selectInto(&t.balancers, balancerTable, where...))
	t.nat = slices.DeleteFunc(t.nat, func(row natRow) bool { return !slices.Contains(t.router.NAT, row.UUID) })
	t.balancers = slices.DeleteFunc(t.balancers, func(row balancerRow) bool { return !slices.Contains(t.router.Balancers, row.UUID) })
	return t, err
}

func (t translations) rules() []NAT {
	var rules []NAT
	for _, row := range t.nat {
		rules = append(rules, row.rule())
	}
	for _, row := range t.balancers {
		if rule, ok := row.rule(); ok {
			rules = append(rules, rule)
		}
	}
	slices.SortFunc(rules, func(a, b NAT) int { return cmp.Compare(a.ID, b.ID) })
	return rules
}

// find returns a rule together with what a change to its row must keep.
func (t translations) find(id string) (rule NAT, externalIDs map[string]string, externalMAC string) {
	for _, row := range t.nat {
		if row.UUID == id {
			return row.rule(), row.ExternalIDs, valueOf(row.ExternalMAC)
		}
	}
	for _, row := range t.balancers {
		if rule, ok := row.rule(); ok && row.UUID == id {
			return rule, row.ExternalIDs, ""
		}
	}
	return NAT{}, nil, ""
}

// checkConflicts lets through a conflict that old had already, so that a rule found in one can still be renamed.
func (t translations) checkConflicts(rule, old NAT) error {
	others := t.rules()
	for _, row := range t.balancers {
		others = append(others, row.claims()...)
	}
	for _, other := range others {
		if reason := Conflict(rule, other); other.ID != rule.ID && reason != "" && Conflict(old, other) == "" {
			return &ConflictError{Existing: other, Reason: reason}
		}
	}
	return nil
}

// guards fail if anything that checkConflicts saw has changed.
func (t translations) guards() []ovsdb.Operation {
	guards := []ovsdb.Operation{guard(routerTable, t.router.UUID,
		equal("nat", references(t.router.NAT...)), equal("load_balancer", references(t.router.Balancers...)))}
	for _, row := range t.nat {
		guards = append(guards, guard(natTable, row.UUID,
			equal("type", row.Type), equal("external_ip", row.ExternalIP), equal("logical_ip", row.LogicalIP)))
	}
	for _, row := range t.balancers {
		still := []ovsdb.Condition{equal("vips", mapOf(row.VIPs))}
		if row.Protocol != nil {
			still = append(still, equal("protocol", setOf(*row.Protocol)))
		}
		guards = append(guards, guard(balancerTable, row.UUID, still...))
	}
	return guards
}

func ruleNotFound(routerID, id string) error {
	return fmt.Errorf("NAT rule %s of router %s: %w", id, routerID, client.ErrNotFound)
}

// NATRules implements Northbound.
func (c *Client) NATRules(ctx context.Context, routerID string) ([]NAT, error) {
	return c.readRules(ctx, routerID)
}

// NATRule implements Northbound.
func (c *Client) NATRule(ctx context.Context, routerID, id string) (NAT, error) {
	if err := canonical(&id); err != nil {
		return NAT{}, err
	}
	rules, err := c.readRules(ctx, routerID, withID(id))
	if len(rules) == 0 || err != nil {
		return NAT{}, cmp.Or(err, ruleNotFound(routerID, id))
	}
	return rules[0], nil
}

func (c *Client) readRules(ctx context.Context, routerID string, where ...ovsdb.Condition) (rules []NAT, err error) {
	if err := canonical(&routerID); err != nil {
		return nil, err
	}
	err = c.run(ctx, func(db *connection) error {
		found, err := db.readTranslations(ctx, routerID, where...)
		if err != nil {
			return err
		}
		rules = found.rules()
		return db.markDetached(ctx, routerID, rules)
	})
	return rules, err
}

// HasBalancer implements Northbound.
func (c *Client) HasBalancer(ctx context.Context, id string) (bool, error) {
	if err := canonical(&id); err != nil {
		return false, err
	}
	var rows []balancerRow
	err := c.run(ctx, func(db *connection) error { return db.read(ctx, selectInto(&rows, balancerTable, withID(id))) })
	return len(rows) > 0, err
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
	if err := cmp.Or(canonical(&routerID, &rule.ID), rule.Validate()); err != nil {
		return err
	}
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		found, err := db.readTranslations(ctx, routerID)
		if err != nil {
			return nil, err
		}
		old, externalIDs, externalMAC := found.find(rule.ID)
		if old.ID == "" && mustExist {
			return nil, ruleNotFound(routerID, rule.ID)
		}
		if old.ID != "" && !ChangesInPlace(old.Type, rule.Type) {
			return nil, client.Invalid("type", "cannot change from %s to %s in place; replace the rule", old.Type, rule.Type)
		}
		if err := found.checkConflicts(rule, old); err != nil {
			return nil, err
		}
		if rule.PortID, err = db.tiedPort(ctx, routerID, rule, old); err != nil {
			return nil, err
		}
		if rule.Detached = false; rule == old {
			return nil, nil
		}
		if old.Type == PAT {
			if shared, err := db.isShared(ctx, routerID, old.ID); shared || err != nil {
				return nil, cmp.Or(err, fmt.Errorf("load balancer %s also serves another router or switch, "+
					"which changing it would affect; replace the rule instead", old.ID))
			}
		}
		table, column := rule.home()
		row := rule.columns(externalIDs, externalMAC)
		if old.ID != "" {
			return append(found.guards(), update(table, rule.ID, row)), nil
		}
		attach := link(routerTable, routerID, column, ovsdb.MutateOperationInsert, rule.ID)
		return append(found.guards(), insert(table, rule.ID, row), attach), nil
	})
}

func unlink(routerID string, rule NAT) ovsdb.Operation {
	_, column := rule.home()
	return link(routerTable, routerID, column, ovsdb.MutateOperationDelete, rule.ID)
}

// isShared reports whether anything but the router uses a load balancer.
func (db *connection) isShared(ctx context.Context, routerID, id string) (bool, error) {
	var routers []routerRow
	var switches []switchRow
	uses := ovsdb.NewCondition("load_balancer", ovsdb.ConditionIncludes, references(id))
	err := db.read(ctx, selectInto(&routers, routerTable, uses), selectInto(&switches, switchTable, uses))
	return len(switches) > 0 || slices.ContainsFunc(routers, func(row routerRow) bool { return row.UUID != routerID }), err
}

// DeleteNAT implements Northbound.
func (c *Client) DeleteNAT(ctx context.Context, routerID, id string) error {
	if err := canonical(&routerID, &id); err != nil {
		return err
	}
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		// A load balancer outlives its router, so it is looked for even when that is gone.
		var balancers []balancerRow
		router, err := db.readRouter(ctx, routerID, selectInto(&balancers, balancerTable, withID(id)))
		switch {
		case client.UnlessGone(err) != nil:
			return nil, err
		case slices.Contains(router.NAT, id):
			// The database drops a NAT row that no router refers to.
			return []ovsdb.Operation{unlink(routerID, NAT{ID: id})}, nil
		case len(balancers) == 0:
			return nil, nil
		}
		rule, isRule := balancers[0].rule()
		shared, err := db.isShared(ctx, routerID, id)
		switch {
		case err != nil || !isRule:
			return nil, err
		case shared:
			return []ovsdb.Operation{unlink(routerID, rule)}, nil
		}
		return []ovsdb.Operation{unlink(routerID, rule), remove(balancerTable, id)}, nil
	})
}
