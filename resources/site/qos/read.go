package qos

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	m := declared.Pick(r.Prior, attr.DataCenterID)
	q, err := e.QoSs.Get(ctx, m.DataCenterID.Get(), r.Prior.ID.Get())
	if err == nil {
		link(mapping.FromEngine, &m, q)
	}
	return m, err
}

func importQoS(ctx context.Context, e engine, id string) (m model, err error) {
	scope, query := lookup.Scoped("QoS", id, "DATACENTER_ID")
	all, err := e.QoSs.List(ctx)
	all = lookup.Where(all, func(q site.QoS) bool { return lookup.Passes(scope, dataCenterOf(q)) })
	found, err := lookup.Find(query, all, err, candidate)
	m.ID, m.DataCenterID = schema.Known(found.ID), schema.Known(dataCenterOf(found))
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.DataCenterID.IsKnown() || !planned.Type.IsKnown() {
		return "", nil
	}
	q, err := e.QoSs.Named(ctx, planned.DataCenterID.Get(), planned.Type.Get(), planned.Name.Get())
	return lookup.Taken(client.Value(q).ID, err)
}

func dataCenterOf(q site.QoS) string { return q.DataCenter.RefID() }

func candidate(q site.QoS) lookup.Candidate {
	where := "of type " + client.Value(q.Type) + " in data center " + dataCenterOf(q)
	return lookup.Candidate{ID: q.ID, Name: client.Value(q.Name), Where: where}
}
