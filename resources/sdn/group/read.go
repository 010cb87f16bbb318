package group

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	group, err := e.SDN.SecurityGroup(ctx, r.Prior.ID.Get())
	if sdn.IsDangling(err) {
		r.Warnf(nil, "Security group not refreshed",
			"Group %s cannot be read until its rule about a deleted remote group is deleted too: %v.", r.Prior.ID.Get(), err)
		return r.Prior, nil
	}
	gone := len(missing(group, openEgress(group.ID)))
	closed := gone == 2 || r.Prior.memo.Closed && !r.Prior.AllowAllEgress.Or(true)
	// One of the two is neither setting, and so differs from whichever is wanted.
	open := gone == 0 || gone == 1 && !r.Prior.AllowAllEgress.Or(true)
	m := model{
		Name: schema.Known(group.Name), Description: schema.NonZero(group.Description),
		AllowAllEgress: schema.Known(open && !closed), memo: memo{closed},
	}
	if gone == 1 && r.Prior.AllowAllEgress.IsNull() {
		m.AllowAllEgress.SetUnknown()
	}
	// An imported group is left as it was found.
	isOurs := !r.Prior.Imported.Or(true) && !r.Prior.AllowAllEgress.Or(true)
	if isOurs && closed && len(missing(group, dhcpRequests(group.ID))) > 0 {
		m.Defects = schema.SetOf([]string{"it does not allow the requests of DHCP"})
	}
	return m, err
}

func candidate(group sdn.SecurityGroup) lookup.Candidate {
	return lookup.Candidate{ID: group.ID, Name: group.Name, Where: group.Description}
}

func importGroup(ctx context.Context, e engine, id string) (m model, err error) {
	all := func() ([]sdn.SecurityGroup, error) { return e.SDN.SecurityGroups(ctx, "") }
	if m.ID, err = lookup.ResolveID("security group", id, candidate, all); err != nil {
		return m, err
	}
	// The refresh that follows reports a failure to read.
	if group, _ := e.SDN.SecurityGroup(ctx, m.ID.Get()); group.IsBuiltIn() {
		return m, fmt.Errorf("%s is built into the SDN service, and cannot be changed or deleted. "+
			"The zvirt_security_group data source gives its id", group.Name)
	}
	return m, nil
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.Name.IsKnown() {
		return "", nil
	}
	namesakes, err := e.SDN.SecurityGroups(ctx, planned.Name.Get())
	return lookup.TakenAmong(lookup.Candidates(namesakes, candidate), err)
}
