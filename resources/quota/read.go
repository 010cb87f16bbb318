package quota

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[model]) (model, error) {
	m := declared.Pick(r.Prior, "id", "datacenter_id")
	quota, err := engine.Quota(ctx, m.DataCenterID.Get(), m.ID.Get())
	if err != nil {
		return m, err
	}
	link(resources.FromEngine, &m, quota)
	_, _, err = readLimits(ctx, engine, &m)
	return m, err
}

func importQuota(ctx context.Context, engine *resources.Engine, id string) (m model, err error) {
	scope, lookup := resources.ScopedLookup("quota", id, "DATACENTER_ID")
	all, err := engine.Quotas(ctx)
	if err != nil {
		return m, err
	}
	all = slices.DeleteFunc(all, func(q client.Quota) bool { return !resources.Passes(scope, q.DataCenter.RefID()) })
	quota, err := resources.Find(lookup, all, func(q client.Quota) resources.Candidate {
		return resources.Candidate{ID: q.ID, Name: client.Value(q.Name), Where: "in data center " + q.DataCenter.RefID()}
	})
	m.ID, m.DataCenterID = schema.Known(quota.ID), schema.Known(quota.DataCenter.RefID())
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned model) (string, error) {
	if !planned.DataCenterID.IsKnown() {
		return "", nil
	}
	quota, err := engine.QuotaNamed(ctx, planned.DataCenterID.Get(), planned.Name.Get())
	return resources.Taken(client.Value(quota).ID, err)
}
