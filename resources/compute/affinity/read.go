package affinity

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	group, err := e.AffinityGroups.Get(ctx, r.Prior.ClusterID.Get(), r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	return fromEngine(group), nil
}

// importGroup takes an id or a name, which CLUSTER_ID/ before it narrows to one cluster.
func importGroup(ctx context.Context, e engine, id string) (model, error) {
	scope, query := lookup.Scoped("affinity group", id, "CLUSTER_ID")
	all, err := allGroups(ctx, e)
	all = lookup.Where(all, func(group compute.AffinityGroup) bool { return lookup.Passes(scope, clusterOf(group)) })
	group, err := lookup.Find(query, all, err, candidate)
	return declared.Pick(fromEngine(&group), attr.ID, attr.ClusterID), err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.ClusterID.IsKnown() {
		return "", nil
	}
	group, err := e.AffinityGroups.Named(ctx, planned.ClusterID.Get(), planned.Name.Get())
	return lookup.Taken(client.Value(group).ID, err)
}

// fromOVirt leaves the settings to the refresh, since the oVirt provider never sends some of those in its state.
func fromOVirt(raw []byte) (model, error) {
	m := declared.Pick(declared.Decode(raw), attr.ID, attr.ClusterID, attr.Name)
	if !schema.IsUUID(m.ClusterID.Get()) {
		return m, errors.New("its state lacks cluster_id")
	}
	return m, nil
}

func allGroups(ctx context.Context, e engine) ([]compute.AffinityGroup, error) {
	clusters, err := e.Clusters.List(ctx)
	if err != nil {
		return nil, err
	}
	return e.AffinityGroups.All(ctx, clusters)
}

func clusterOf(group compute.AffinityGroup) string { return group.Cluster.RefID() }

func candidate(group compute.AffinityGroup) lookup.Candidate {
	return lookup.Candidate{ID: group.ID, Name: client.Value(group.Name), Where: "in cluster " + clusterOf(group)}
}

// DataSource is data "zvirt_affinity_group".
var DataSource = named.ScopedSource("zvirt_affinity_group", "affinity group",
	named.Scope[compute.AffinityGroup]{Attribute: "cluster_id", Noun: "cluster", Of: clusterOf}, candidate, allGroups)
