package network

import (
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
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
	copies, err := copiesOf(ctx, e, network, r.Prior)
	if err != nil || len(copies) == 0 {
		return m, err
	}
	m.EngineNetworkID = schema.Known(copies[0].ID)
	m.ProfileID, err = profileOf(ctx, e, copies[0], r.Prior.ProfileID)
	if err != nil || r.Prior.ClusterIDs.IsNull() && r.Fill == schema.FillNone {
		return m, err
	}
	attached, err := e.Networks.Clusters(ctx, &copies[0])
	m.ClusterIDs = schema.SetOf(slices.DeleteFunc(slices.Sorted(maps.Keys(attached)), func(id string) bool {
		return !r.Prior.ClusterIDs.IsNull() && !slices.Contains(r.Prior.ClusterIDs.Items(), id)
	}))
	return m, err
}

// copiesOf returns the engine's copy that state knows or, failing that, the one in each data center that has any.
func copiesOf(ctx context.Context, e engine, network sdn.Network, state model) ([]logical.Network, error) {
	if id := state.EngineNetworkID; id.IsKnown() {
		known, err := e.Networks.Get(ctx, id.Get())
		if err == nil {
			return []logical.Network{*known}, nil
		} else if !errors.Is(err, client.ErrNotFound) {
			return nil, err
		}
	}
	return copiesByName(ctx, e, network)
}

// copiesByName finds none while another network of the SDN has the name, since that is all the engine shows.
func copiesByName(ctx context.Context, e engine, network sdn.Network) ([]logical.Network, error) {
	namesakes, err := e.SDN.Networks(ctx, network.Name)
	if err != nil || len(namesakes) != 1 {
		return nil, err
	}
	provider, err := e.Locator.Provider(ctx)
	if err != nil {
		return nil, err
	}
	return e.Networks.Provided(ctx, provider.ID, network.Name)
}

// profileOf prefers the known profile, and then the one that the engine made with the network. It is null if both are gone.
func profileOf(ctx context.Context, e engine, network logical.Network, known schema.String) (id schema.String, err error) {
	profiles, err := e.VNICProfiles.OfNetwork(ctx, network.ID)
	for _, profile := range profiles {
		if profile.ID == known.Get() {
			return known, nil
		}
		if client.Value(profile.Name) == client.Value(network.Name) {
			id = schema.Known(profile.ID)
		}
	}
	return id, err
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
