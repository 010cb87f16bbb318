package quota

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	m := declared.Pick(r.Prior, attr.ID, attr.DataCenterID)
	quota, err := e.Quotas.Get(ctx, m.DataCenterID.Get(), m.ID.Get())
	if err != nil {
		return m, err
	}
	link(mapping.FromEngine, &m, quota)
	_, _, err = readLimits(ctx, e, &m)
	return m, err
}

func importQuota(ctx context.Context, e engine, id string) (m model, err error) {
	scope, query := lookup.Scoped("quota", id, "DATACENTER_ID")
	all, err := e.Quotas.List(ctx)
	all = lookup.Where(all, func(q access.Quota) bool { return lookup.Passes(scope, q.DataCenter.RefID()) })
	quota, err := lookup.Find(query, all, err, candidate)
	m.ID, m.DataCenterID = schema.Known(quota.ID), schema.Known(quota.DataCenter.RefID())
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.DataCenterID.IsKnown() {
		return "", nil
	}
	quota, err := e.Quotas.Named(ctx, planned.DataCenterID.Get(), planned.Name.Get())
	return lookup.Taken(client.Value(quota).ID, err)
}

func candidate(q access.Quota) lookup.Candidate {
	return lookup.Candidate{ID: q.ID, Name: client.Value(q.Name), Where: "in data center " + q.DataCenter.RefID()}
}

// DataSource is data "zvirt_quota".
var DataSource = named.ScopedSource("zvirt_quota", "quota",
	named.Scope[access.Quota]{
		Attribute: "datacenter_id", Noun: "data center", Of: func(q access.Quota) string { return q.DataCenter.RefID() },
	},
	candidate, func(ctx context.Context, e engine) ([]access.Quota, error) { return e.Quotas.List(ctx) })
