package cluster

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	settings, err := e.Clusters.Settings(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	m := fromEngine(settings)
	policies, err := e.Clusters.SchedulingPolicies(ctx)
	for _, policy := range policies {
		if policy.ID == settings.SchedulingPolicy.RefID() {
			m.SchedulingPolicy = schema.Known(policy.Name)
		}
	}
	return m, lifecycle.While("reading the scheduling policies", err)
}

func candidate(cluster site.Cluster) lookup.Candidate {
	return lookup.Candidate{ID: cluster.ID, Name: cluster.Name}
}

func importCluster(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("cluster", id, candidate, func() ([]site.Cluster, error) { return e.Clusters.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	found, err := e.Clusters.Named(ctx, planned.Name.Get())
	return lookup.Taken(client.Value(found).ID, err)
}

// Listing is list "zvirt_cluster".
var Listing = named.Listing(Resource, "clusters", "Lists the clusters that are in a data center.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		all, err := e.Clusters.List(ctx)
		return lookup.Candidates(lookup.Where(all, func(c site.Cluster) bool { return c.DataCenter.ID != "" }), candidate), err
	})
