package nat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	routerID := r.Prior.RouterID.Get()
	rule, err := e.OVN.NATRule(ctx, routerID, r.Prior.ID.Get())
	if errors.Is(err, ovn.ErrNoAccess) {
		northbound.WarnUnrefreshed(r.Diagnostics, nil, "NAT rule "+r.Prior.ID.Get(), err)
		return r.Prior, nil
	}
	if errors.Is(err, ovn.ErrNoRouter) && !r.AfterFailure {
		return r.Prior, withoutRouter(ctx, e, r, err)
	}
	m := fromOVN(routerID, rule)
	// Core lets a plan keep a value that the manifest contradicts only if that is not null.
	if rule.Name == "" && (r.Fill == schema.FillAll || r.Prior.Name == nameless) {
		m.Name = nameless
	}
	return m, err
}

// withoutRouter returns gone for a rule that went with its router, and nil for one that has left its load balancer behind.
func withoutRouter(ctx context.Context, e engine, r *lifecycle.Read[model], gone error) error {
	if _, err := e.SDN.Router(ctx, r.Prior.RouterID.Get()); err == nil {
		return lifecycle.While("reading its router", northbound.OtherDatabase(gone))
	} else if !errors.Is(err, client.ErrNotFound) {
		return err
	}
	if left, err := e.OVN.HasBalancer(ctx, r.Prior.ID.Get()); err != nil || !left {
		return cmp.Or(err, gone)
	}
	r.Warnf(attr.RouterID, "Router is gone", "NAT rule %s forwards nothing, because its router was deleted. "+
		"Replacing or destroying the rule removes what is left of it.", r.Prior.ID.Get())
	return nil
}

var errImportID = errors.New("the import id must have the form ROUTER_ID/NAT_RULE_ID, " +
	"ROUTER_ID/NAME or ROUTER_ID/TYPE/EXTERNAL_IP/LOGICAL_IP")

func importRule(ctx context.Context, e engine, id string) (model, error) {
	parts, err := lookup.SplitID(id, "ROUTER_ID/RULE")
	if err != nil {
		return model{}, errImportID
	}
	routerID, key := parts[0], parts[1]
	rules, err := e.OVN.NATRules(ctx, routerID)
	if err != nil {
		return model{}, err
	}
	matching := slices.DeleteFunc(slices.Clone(rules), func(rule ovn.NAT) bool { return !answersTo(rule, key) })
	switch len(matching) {
	case 1:
		return fromOVN(routerID, matching[0]), nil
	case 0:
		return model{}, fmt.Errorf("the router has no such rule, and %w. It has %d:\n%s",
			errImportID, len(rules), importIDs(routerID, rules))
	default:
		return model{}, fmt.Errorf("%d rules match. Import one by its id:\n%s", len(matching), importIDs(routerID, matching))
	}
}

// answersTo reports whether key is the rule's id, its name, or TYPE/EXTERNAL_IP/LOGICAL_IP.
func answersTo(rule ovn.NAT, key string) bool {
	parts := strings.SplitN(key, "/", 3)
	return strings.EqualFold(key, rule.ID) || key == rule.Name || len(parts) == 3 &&
		strings.EqualFold(parts[0], string(rule.Type)) && spelled(parts[1]) == spelled(rule.ExternalIP) &&
		spelled(parts[2]) == spelled(rule.LogicalIP)
}

func importIDs(routerID string, rules []ovn.NAT) string {
	var text strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&text, "\n  %s/%s  %s", routerID, rule.ID, describe(rule))
	}
	return text.String() + "\n"
}

// conflict finds a rule that does just what is planned. Names may repeat.
func conflict(ctx context.Context, e engine, planned model) (id string, err error) {
	if !planned.isKnown() || !planned.RouterID.IsKnown() {
		return "", nil
	}
	routerID := planned.RouterID.Get()
	look := func() error {
		rules, err := e.OVN.NATRules(ctx, routerID)
		for _, rule := range rules {
			if translation(rule) == translation(planned.rule()) {
				id = routerID + "/" + rule.ID
				return ovn.ErrConflict
			}
		}
		return err
	}
	if e.AdoptExisting {
		err = look()
	} else {
		err = e.Insist(ctx, conflictWait, ovn.ErrConflict, look)
	}
	if errors.Is(err, ovn.ErrConflict) {
		return id, nil
	}
	return "", client.UnlessGone(err) // the create tells of a missing router
}
