package affinity

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[model]) (model, error) {
	group, err := engine.AffinityGroup(ctx, r.Prior.ClusterID.Get(), r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	return fromEngine(group), nil
}

// importGroup takes an id or a name, which CLUSTER_ID/ before it narrows to one cluster.
func importGroup(ctx context.Context, engine *resources.Engine, id string) (model, error) {
	scope, lookup := resources.ScopedLookup("affinity group", id, "CLUSTER_ID")
	clusters, err := engine.Clusters(ctx)
	if err != nil {
		return model{}, err
	}
	var all []client.AffinityGroup
	for _, cluster := range clusters {
		if resources.Passes(scope, cluster.ID) {
			groups, err := engine.AffinityGroups(ctx, cluster.ID)
			if err != nil {
				return model{}, err
			}
			all = append(all, groups...)
		}
	}
	group, err := resources.Find(lookup, all, func(group client.AffinityGroup) resources.Candidate {
		return resources.Candidate{ID: group.ID, Name: client.Value(group.Name), Where: "in cluster " + group.Cluster.RefID()}
	})
	return declared.Pick(fromEngine(&group), "id", "cluster_id"), err
}

func conflict(ctx context.Context, engine *resources.Engine, planned model) (string, error) {
	if !planned.ClusterID.IsKnown() {
		return "", nil
	}
	group, err := engine.AffinityGroupNamed(ctx, planned.ClusterID.Get(), planned.Name.Get())
	return resources.Taken(client.Value(group).ID, err)
}
