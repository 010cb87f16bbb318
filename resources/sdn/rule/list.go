package rule

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_security_group_rule".
var Listing = named.Listing(Resource, "security group rules", "Lists rules, under names such as `web ingress tcp` that start with "+
	"their group's. It leaves out those of built-in groups, and those that come with each group and allow all egress.", list)

func list(ctx context.Context, e engine) (found []lookup.Candidate, err error) {
	groups, err := e.SDN.SecurityGroups(ctx, "")
	for _, group := range slices.DeleteFunc(groups, sdn.SecurityGroup.IsBuiltIn) {
		for _, rule := range slices.DeleteFunc(group.Rules, allowsAllEgress) {
			name := group.Name + " " + rule.Direction + " " + cmp.Or(rule.Protocol, "any")
			found = append(found, lookup.Candidate{ID: rule.ID, Name: name})
		}
	}
	return found, err
}

func allowsAllEgress(rule sdn.Rule) bool {
	return rule.Direction == "egress" && rule.Protocol == "" && rule.RemoteRange() == "" && rule.RemoteGroupID == ""
}
