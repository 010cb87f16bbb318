package network

import (
	"context"
	"slices"

	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	network, err := e.SDN.Network(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	m := fromSDN(network)
	if err := readLink(ctx, e, r, &m); err != nil {
		return m, err
	}
	all, err := copiesOf(ctx, e, network, r.Prior)
	if err != nil || len(all) == 0 {
		return m, err
	}
	clusters, err := e.Clusters.List(ctx)
	if err != nil {
		return m, err
	}
	home := homeAmong(all, clusters, r.Prior)
	m.EngineNetworkID, m.memo.Copies = schema.Known(home.ID), all.ids()
	for _, cluster := range clusters {
		if cluster.DataCenter.ID == home.DataCenter.RefID() {
			m.memo.Home = append(m.memo.Home, cluster.ID)
		}
	}
	return m, readOffers(ctx, e, r, all, &m)
}

// homeAmong chooses the copy for engine_network_id. It stays the known one for as long as cluster_ids has a cluster there.
func homeAmong(all copies, clusters []site.Cluster, state model) logical.Network {
	for _, copied := range all {
		if slices.ContainsFunc(clusters, func(cluster site.Cluster) bool {
			return cluster.DataCenter.ID == copied.DataCenter.RefID() && slices.Contains(state.ClusterIDs.Items(), cluster.ID)
		}) {
			return copied
		}
	}
	return all[0]
}

// readOffers reads the clusters that have the network, and their profiles.
func readOffers(ctx context.Context, e engine, r *lifecycle.Read[model], all copies, m *model) error {
	var clusterIDs []string
	for _, copied := range all {
		profile, err := profileOf(ctx, e, copied, r.Prior)
		if err != nil {
			return err
		}
		if copied.ID == m.EngineNetworkID.Get() {
			m.ProfileID = profile
		}
		if r.Prior.ClusterIDs.IsNull() && r.Fill == schema.FillNone {
			continue
		}
		attached, err := e.Networks.Clusters(ctx, &copied)
		if err != nil {
			return err
		}
		for id := range attached {
			if !r.Prior.ClusterIDs.IsNull() && !slices.Contains(r.Prior.ClusterIDs.Items(), id) {
				continue
			}
			if clusterIDs = append(clusterIDs, id); profile.IsKnown() {
				m.ProfileIDs = m.ProfileIDs.With(id, profile.Get())
			}
		}
	}
	slices.Sort(clusterIDs)
	m.ClusterIDs = schema.SetOf(clusterIDs)
	return nil
}

func candidate(network sdn.Network) lookup.Candidate {
	return lookup.Candidate{ID: network.ID, Name: network.Name}
}

func importNetwork(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("SDN network", id, candidate, func() ([]sdn.Network, error) { return e.SDN.Networks(ctx, "") })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.Name.IsKnown() {
		return "", nil
	}
	namesakes, err := e.SDN.Networks(ctx, planned.Name.Get())
	return append(namesakes, sdn.Network{})[0].ID, err
}
