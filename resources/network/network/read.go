package network

import (
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	found, err := e.Networks.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	if found.ExternalProvider != nil {
		return model{}, errors.New("it belongs to the SDN. Manage it as a zvirt_sdn_network")
	}
	m := fromEngine(found)
	views, err := e.Networks.Views(ctx, found)
	m.ClusterIDs = schema.SetOf(slices.Sorted(maps.Keys(views)))
	m.RequiredClusterIDs = clustersWhere(views, func(view network.Network) bool { return client.Value(view.Required) })
	for _, r := range m.roles() {
		*r.clusters = clustersWhere(views, func(view network.Network) bool { return view.Has(r.name) })
	}
	return m, lifecycle.While("reading its clusters", err)
}

func importNetwork(ctx context.Context, e engine, id string) (m model, err error) {
	scope, query := lookup.Scoped("network", id, "DATACENTER_ID")
	all, err := e.Networks.List(ctx)
	all = lookup.Where(all, func(n network.Network) bool { return lookup.Passes(scope, n.DataCenter.RefID()) })
	network, err := lookup.Find(query, all, err, func(n network.Network) lookup.Candidate {
		return lookup.Candidate{ID: n.ID, Name: client.Value(n.Name), Where: "in data center " + n.DataCenter.RefID()}
	})
	m.ID = schema.Known(network.ID)
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.DataCenterID.IsKnown() {
		return "", nil
	}
	network, err := e.Networks.Named(ctx, planned.DataCenterID.Get(), planned.Name.Get())
	return lookup.Taken(client.Value(network).ID, err)
}
