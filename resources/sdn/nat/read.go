package nat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	row := northbound.Row{Noun: "NAT rule", RouterID: r.Prior.RouterID.Get(), Meta: r.Prior.Meta}
	rule, condition, err := e.OVN.NATRule(ctx, row.RouterID, row.ID.Get())
	if err != nil {
		return r.Prior, row.Unread(ctx, e, r.Diagnostics, r.AfterFailure, err)
	}
	m := fromOVN(row.RouterID, rule)
	if m.Defects = row.Judge(r.Diagnostics, condition, r.Refreshing); condition.Detached {
		m.PortID = schema.String{}
	}
	// Core lets a plan keep a value that the manifest contradicts only if that is not null.
	if rule.Name == "" && (r.Fill == schema.FillAll || r.Prior.Name == nameless) {
		m.Name = nameless
	}
	return m, nil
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
		fmt.Fprintf(&text, "\n  %s/%s  the %s between %s and %s", routerID, rule.ID, rule.Label(), rule.ExternalIP, rule.LogicalIP)
	}
	return text.String() + "\n"
}

// twin finds a rule that does just what is planned. Names may repeat.
func twin(ctx context.Context, e engine, planned model) (id string, err error) {
	rules, err := e.OVN.NATRules(ctx, planned.RouterID.Get())
	for _, rule := range rules {
		if translation(rule) == translation(planned.rule()) {
			return rule.ID, nil
		}
	}
	return "", err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.isKnown() || !planned.RouterID.IsKnown() {
		return "", nil
	}
	return northbound.Twin(ctx, e, planned.RouterID.Get(), func() (string, error) { return twin(ctx, e, planned) })
}
