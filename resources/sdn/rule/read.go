package rule

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	rule, err := e.SDN.Rule(ctx, r.Prior.ID.Get())
	if sdn.IsDangling(err) && r.Fill == schema.FillNone {
		return r.Prior, nil // a rule never changes, and this one can still be deleted
	}
	bound := func(port int, prior schema.Int) schema.Int {
		if port == 0 && prior.Get() == 0 {
			return prior
		}
		return schema.NonZero(int64(port))
	}
	if r.Prior.toSDN().TypeZero && !r.Prior.memo.TypeZero && !r.Adopting {
		r.Prior.PortMin = schema.Int{} // it allows every type, and so is replaced
	}
	if r.Prior.toSDN().CodeZero && !r.Prior.memo.CodeZero && !r.Adopting {
		r.Prior.PortMax = schema.Int{} // likewise for every code
	}
	if unsound := rule.Validate(); err == nil && unsound != nil && r.Refreshing {
		r.Warnf(nil, "Rule may not do what it says", "Security group rule %s would be refused if it were new: %s",
			rule.ID, lifecycle.Sentence(unsound))
	}
	return model{
		memo: r.Prior.memo, GroupID: schema.Known(rule.GroupID), Direction: schema.Known(rule.Direction),
		EtherType: schema.Known(rule.EtherType), Protocol: schema.NonZero(rule.Protocol),
		PortMin: bound(rule.PortMin, r.Prior.PortMin), PortMax: bound(rule.PortMax, r.Prior.PortMax),
		RemotePrefix: schema.NonZero(rule.RemoteRange()), RemoteGroupID: schema.NonZero(rule.RemoteGroupID),
	}, err
}

func importRule(_ context.Context, _ engine, id string) (m model, err error) {
	ids, err := lookup.SplitID(id, "RULE_ID")
	if err == nil {
		m.ID = schema.Known(ids[0])
	}
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.isKnown() {
		return "", nil
	}
	group, err := e.SDN.SecurityGroup(ctx, planned.GroupID.Get())
	if errors.Is(err, client.ErrNotFound) {
		return "", nil // the create says so
	}
	return group.Find(planned.toSDN()), err
}
