package sdnnetwork

import (
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	network, err := engine.SDN.Network(ctx, r.Prior.ID.Get())
	if err != nil {
		return Model{}, err
	}
	m := fromSDN(network)
	copies, err := copiesOf(ctx, engine, network, r.Prior)
	if err != nil || len(copies) == 0 {
		return m, err
	}
	m.EngineNetworkID = schema.Known(copies[0].ID)
	if m.ProfileID, err = profileOf(ctx, engine, copies[0], r.Prior.ProfileID); err != nil || r.Prior.ClusterIDs.IsNull() && r.Fill == schema.FillNone {
		return m, err
	}
	attached, err := engine.NetworkClusters(ctx, &copies[0])
	m.ClusterIDs = schema.SetOf(slices.DeleteFunc(slices.Sorted(maps.Keys(attached)), func(id string) bool {
		return !r.Prior.ClusterIDs.IsNull() && !slices.Contains(r.Prior.ClusterIDs.Items(), id)
	}))
	return m, err
}

// copiesOf returns the engine's copy that state knows or, failing that, the one in each data center that has any.
func copiesOf(ctx context.Context, engine *resources.Engine, network sdn.Network, state Model) ([]client.Network, error) {
	if id := state.EngineNetworkID; id.IsKnown() {
		known, err := engine.Network(ctx, id.Get())
		if err == nil {
			return []client.Network{*known}, nil
		} else if !errors.Is(err, client.ErrNotFound) {
			return nil, err
		}
	}
	return copiesByName(ctx, engine, network)
}

// copiesByName finds none while another network of the SDN has the name, since that is all the engine shows.
func copiesByName(ctx context.Context, engine *resources.Engine, network sdn.Network) ([]client.Network, error) {
	namesakes, err := engine.SDN.Networks(ctx, network.Name)
	if err != nil || len(namesakes) != 1 {
		return nil, err
	}
	provider, err := engine.SDNProvider(ctx)
	if err != nil {
		return nil, err
	}
	return engine.ProvidedNetworks(ctx, provider.ID, network.Name)
}

// profileOf prefers the known profile, and then the one that the engine made with the network. It is null if both are gone.
func profileOf(ctx context.Context, engine *resources.Engine, network client.Network, known schema.String) (id schema.String, err error) {
	profiles, err := engine.NetworkProfiles(ctx, network.ID)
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

func candidate(network sdn.Network) resources.Candidate {
	return resources.Candidate{ID: network.ID, Name: network.Name}
}

func importNetwork(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("SDN network", id, func() ([]resources.Candidate, error) {
		networks, err := engine.SDN.Networks(ctx, "")
		return resources.Candidates(networks, candidate), err
	})
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if !planned.Name.IsKnown() {
		return "", nil
	}
	namesakes, err := engine.SDN.Networks(ctx, planned.Name.Get())
	return append(namesakes, sdn.Network{})[0].ID, err
}
