package network

import (
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[model]) (model, error) {
	network, err := engine.Network(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	if network.ExternalProvider != nil {
		return model{}, errors.New("it belongs to the SDN. Manage it as a zvirt_sdn_network")
	}
	m := fromEngine(network)
	attached, err := engine.NetworkClusters(ctx, network)
	m.ClusterIDs = schema.SetOf(slices.Sorted(maps.Keys(attached)))
	m.RequiredClusterIDs = schema.SetOf(slices.DeleteFunc(m.ClusterIDs.Items(), func(id string) bool { return !attached[id] }))
	return m, resources.While("reading its clusters", err)
}

func importNetwork(ctx context.Context, engine *resources.Engine, id string) (m model, err error) {
	scope, lookup := resources.ScopedLookup("network", id, "DATACENTER_ID")
	all, err := engine.Networks(ctx)
	if err != nil {
		return m, err
	}
	all = slices.DeleteFunc(slices.Clone(all), func(n client.Network) bool { return !resources.Passes(scope, n.DataCenter.RefID()) })
	network, err := resources.Find(lookup, all, func(n client.Network) resources.Candidate {
		return resources.Candidate{ID: n.ID, Name: client.Value(n.Name), Where: "in data center " + n.DataCenter.RefID()}
	})
	m.ID = schema.Known(network.ID)
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned model) (string, error) {
	if !planned.DataCenterID.IsKnown() {
		return "", nil
	}
	network, err := engine.NetworkNamed(ctx, planned.DataCenterID.Get(), planned.Name.Get())
	return resources.Taken(client.Value(network).ID, err)
}
