package label

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	label, err := e.Labels.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	hosts, err := e.Labels.Bearers(ctx, label.ID, compute.OnHost)
	return model{Name: schema.FromPtr(label.Name), HostIDs: mapping.IDs(hosts)}, err
}

func candidate(label compute.Label) lookup.Candidate {
	return lookup.Candidate{ID: label.ID, Name: client.Value(label.Name)}
}

func importLabel(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("affinity label", id, candidate, func() ([]compute.Label, error) { return e.Labels.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	label, err := e.Labels.Named(ctx, planned.Name.Get())
	return lookup.Taken(client.Value(label).ID, err)
}

// DataSource is data "zvirt_affinity_label".
var DataSource = named.Source("zvirt_affinity_label", "affinity label", candidate,
	func(ctx context.Context, e engine) ([]compute.Label, error) { return e.Labels.List(ctx) })
