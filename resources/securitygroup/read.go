package securitygroup

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	group, err := engine.SDN.SecurityGroup(ctx, r.Prior.ID.Get())
	if sdn.IsDangling(err) {
		r.Warnf(nil, "Security group not refreshed", "Group %s cannot be read until its rule about a deleted remote group is deleted too: %v.", r.Prior.ID.Get(), err)
		return r.Prior, nil
	}
	missing := slices.DeleteFunc(openEgress(group.ID), func(rule sdn.Rule) bool { return group.Find(rule) != "" })
	closed := len(missing) == 2 || r.Prior.memo.Closed && !r.Prior.AllowAllEgress.Or(true)
	// One of the two is neither setting, and so differs from whichever is wanted.
	open := len(missing) == 0 || len(missing) == 1 && !r.Prior.AllowAllEgress.Or(true)
	m := Model{Name: schema.Known(group.Name), Description: schema.NonZero(group.Description), AllowAllEgress: schema.Known(open && !closed), memo: memo{closed}}
	if len(missing) == 1 && r.Prior.AllowAllEgress.IsNull() {
		m.AllowAllEgress.SetUnknown()
	}
	return m, err
}

func candidate(group sdn.SecurityGroup) resources.Candidate {
	return resources.Candidate{ID: group.ID, Name: group.Name, Where: group.Description}
}

func importGroup(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("security group", id, func() ([]resources.Candidate, error) {
		groups, err := engine.SDN.SecurityGroups(ctx, "")
		return resources.Candidates(groups, candidate), err
	})
	if err != nil {
		return m, err
	}
	// The refresh that follows reports a failure to read.
	if group, _ := engine.SDN.SecurityGroup(ctx, m.ID.Get()); group.IsBuiltIn() {
		return m, fmt.Errorf("%s is built into the SDN service, and cannot be changed or deleted. The zvirt_security_group data source gives its id", group.Name)
	}
	return m, nil
}

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if !planned.Name.IsKnown() {
		return "", nil
	}
	namesakes, err := engine.SDN.SecurityGroups(ctx, planned.Name.Get())
	return resources.TakenAmong(resources.Candidates(namesakes, candidate), err)
}
