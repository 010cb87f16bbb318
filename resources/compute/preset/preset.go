// Package preset is the data sources for instance types and CPU profiles.
package preset

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

type engine struct {
	Clusters site.Clusters
	Presets  compute.Presets
}

// InstanceType is data "zvirt_instance_type".
var InstanceType = named.Source("zvirt_instance_type", "instance type",
	func(t compute.InstanceType) lookup.Candidate {
		return lookup.Candidate{ID: t.ID, Name: client.Value(t.Name)}
	},
	func(ctx context.Context, e engine) ([]compute.InstanceType, error) {
		return e.Presets.InstanceTypes(ctx)
	})

// CPUProfile is data "zvirt_cpu_profile".
var CPUProfile = named.ScopedSource("zvirt_cpu_profile", "CPU profile",
	named.Scope[compute.CPUProfile]{
		Attribute: "cluster_id", Noun: "cluster", Of: func(p compute.CPUProfile) string { return p.Cluster.ID },
	},
	func(p compute.CPUProfile) lookup.Candidate {
		return lookup.Candidate{ID: p.ID, Name: p.Name, Where: "in cluster " + p.Cluster.ID}
	}, allCPUProfiles)

func allCPUProfiles(ctx context.Context, e engine) (all []compute.CPUProfile, err error) {
	clusters, err := e.Clusters.List(ctx)
	for _, cluster := range clusters {
		profiles, err := e.Presets.CPUProfiles(ctx, cluster.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, profiles...)
	}
	return all, err
}
