package cpuprofile

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_cpu_profile".
var Listing = named.Listing(Resource, "CPU profiles",
	"Lists CPU profiles, but not the one that comes with a cluster and has its name.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		clusters, err := e.Clusters.List(ctx)
		if err != nil {
			return nil, err
		}
		profiles, err := e.Profiles.List(ctx)
		return lookup.Candidates(slices.DeleteFunc(profiles, func(p site.CPUProfile) bool {
			return slices.ContainsFunc(clusters, func(c site.Cluster) bool {
				return c.ID == p.Cluster.RefID() && c.Name == client.Value(p.Name)
			})
		}), candidate), err
	})
