package network

import (
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// The engine has a copy of the network in each data center that it was imported into, by us or by the periodic sync.

// copies has the one that the state knows first.
type copies []logical.Network

func (all copies) in(dataCenterID string) *logical.Network {
	if at := slices.IndexFunc(all, func(n logical.Network) bool { return n.DataCenter.RefID() == dataCenterID }); at >= 0 {
		return &all[at]
	}
	return nil
}

func (all copies) ids() (ids []string) {
	for _, copied := range all {
		ids = append(ids, copied.ID)
	}
	return ids
}

// copiesOf finds the known copies by their ids, so that a rename on either side does not lose them, and the others by name.
func copiesOf(ctx context.Context, e engine, network sdn.Network, state model) (all copies, err error) {
	for _, id := range append([]string{state.EngineNetworkID.Get()}, state.memo.Copies...) {
		if id == "" || slices.Contains(all.ids(), id) {
			continue
		}
		known, err := e.Networks.Get(ctx, id)
		if client.UnlessGone(err) != nil {
			return nil, err
		} else if err == nil {
			all = append(all, *known)
		}
	}
	// An apply that dies in a rename loses the memo. The first copy is renamed first.
	names := []string{network.Name}
	if len(all) > 0 && client.Value(all[0].Name) != network.Name {
		names = append(names, client.Value(all[0].Name))
	}
	for _, name := range names {
		named, err := copiesNamed(ctx, e, network.ID, name)
		if err != nil {
			return nil, err
		}
		all = append(all, lookup.Where(named, func(n logical.Network) bool { return all.in(n.DataCenter.RefID()) == nil })...)
	}
	return all, nil
}

// copiesNamed finds none while another network of the SDN has the name, since that is all the engine shows.
func copiesNamed(ctx context.Context, e engine, id, name string) (copies, error) {
	named, err := e.SDN.Networks(ctx, name)
	if err != nil || slices.ContainsFunc(named, func(other sdn.Network) bool { return other.ID != id }) {
		return nil, err
	}
	provider, err := e.Locator.Provider(ctx)
	if err != nil {
		return nil, err
	}
	return e.Networks.Provided(ctx, provider.ID, name)
}

// dataCenters maps the id of each data center to those of some clusters that are in it.
type dataCenters map[string][]string

func dataCentersOf(ctx context.Context, e engine, clusterIDs []string) (dataCenters, error) {
	found := dataCenters{}
	for _, id := range clusterIDs {
		cluster, err := e.Clusters.Get(ctx, id)
		if errors.Is(err, client.ErrNotFound) {
			return nil, client.Invalid("cluster_ids", "holds %s, but this user sees no such cluster. "+
				"The zvirt_cluster data source gives the id for a name", id)
		} else if err != nil {
			return nil, err
		}
		found[cluster.DataCenter.ID] = append(found[cluster.DataCenter.ID], id)
	}
	return found, nil
}

// profileOf prefers a known profile, and then the one that the engine made with the network. It is null if both are gone.
func profileOf(ctx context.Context, e engine, network logical.Network, state model) (id schema.String, err error) {
	known := append(slices.Collect(maps.Values(state.ProfileIDs.Items())), state.ProfileID.Get())
	profiles, err := e.VNICProfiles.OfNetwork(ctx, network.ID)
	for _, profile := range profiles {
		if slices.Contains(known, profile.ID) {
			return schema.Known(profile.ID), nil
		}
		if client.Value(profile.Name) == client.Value(network.Name) {
			id = schema.Known(profile.ID)
		}
	}
	return id, err
}
