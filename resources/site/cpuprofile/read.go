package cpuprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	profile, err := e.Profiles.Get(ctx, r.Prior.ID.Get())
	if err == nil {
		link(mapping.FromEngine, &m, profile)
	}
	return m, err
}

func importProfile(ctx context.Context, e engine, id string) (m model, err error) {
	scope, query := lookup.Scoped("CPU profile", id, "CLUSTER_ID")
	all, err := e.Profiles.List(ctx)
	all = lookup.Where(all, func(p site.CPUProfile) bool { return lookup.Passes(scope, p.Cluster.RefID()) })
	profile, err := lookup.Find(query, all, err, candidate)
	m.ID = schema.Known(profile.ID)
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.ClusterID.IsKnown() {
		return "", nil
	}
	profile, err := e.Profiles.Named(ctx, planned.ClusterID.Get(), planned.Name.Get())
	return lookup.Taken(client.Value(profile).ID, err)
}

func candidate(p site.CPUProfile) lookup.Candidate {
	return lookup.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: "in cluster " + p.Cluster.RefID()}
}
