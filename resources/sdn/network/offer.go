package network

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

// profileWait is how long the engine gets to make the profile of a network that it has imported, before we do.
const profileWait = 10 * time.Second

// offer makes the network ready for NICs in the planned clusters, and only then takes it from those that it leaves.
func offer(ctx context.Context, e engine, a *lifecycle.Apply[model], network sdn.Network, all copies) error {
	wanted, err := dataCentersOf(ctx, e, a.Planned.ClusterIDs.Items())
	if err != nil {
		return mapping.Paths{}.Blame(err)
	}
	// The last look after a failure keeps those that are attached.
	if clusters := slices.Concat(a.Planned.ClusterIDs.Items(), left(&a.Change)); len(clusters) > 0 {
		a.State.ClusterIDs = schema.SetOf(clusters)
	}
	for _, dataCenter := range slices.Sorted(maps.Keys(wanted)) {
		copied := all.in(dataCenter)
		if copied == nil {
			if copied, err = importCopy(ctx, e, a, network, dataCenter); err != nil {
				return lifecycle.While("importing it into the engine", err)
			}
		}
		if err := attach(ctx, e, copied, wanted[dataCenter]); err != nil {
			return lifecycle.Blame(clustersPath, err)
		}
		if err := provideProfile(ctx, e, a, *copied, network.Name); err != nil {
			return lifecycle.While("making its vNIC profile", err)
		}
	}
	if !a.Owns(clustersPath) {
		return nil
	}
	return lifecycle.Blame(clustersPath, detach(ctx, e, all, left(&a.Change)))
}

func importCopy(ctx context.Context, e engine, a *lifecycle.Apply[model], network sdn.Network,
	dataCenter string,
) (*logical.Network, error) {
	provider, err := e.Locator.Provider(ctx)
	if err != nil {
		return nil, err
	}
	if named, err := e.SDN.Networks(ctx, network.Name); err != nil {
		return nil, err
	} else if len(named) > 1 {
		return nil, lifecycle.Blame(attr.Name, errors.New("another network of the SDN has the same name, "+
			"and the engine cannot tell them apart. Choose another"))
	}
	copied, err := e.Networks.Import(ctx, provider.ID, network.ID, network.Name, dataCenter)
	if err != nil {
		return nil, err
	}
	if !a.State.EngineNetworkID.IsKnown() {
		a.State.EngineNetworkID = schema.Known(copied.ID)
	}
	err = e.Insist(ctx, profileWait, client.ErrNotFound, func() error {
		_, err := e.VNICProfiles.Named(ctx, copied.ID, network.Name)
		return err
	})
	if client.UnlessGone(err) != nil {
		return nil, err
	}
	return copied, mirror(ctx, e, copied, network)
}

// mirror does what the engine's periodic sync would.
func mirror(ctx context.Context, e engine, copied *logical.Network, network sdn.Network) error {
	if client.Value(copied.Name) == network.Name && client.Value(copied.MTU) == int64(network.MTU) {
		return nil
	}
	copied.Name, copied.MTU = &network.Name, new(int64(network.MTU))
	err := e.Networks.Update(ctx, copied.ID, logical.Network{Name: copied.Name, MTU: copied.MTU}, nil)
	return lifecycle.While("changing the engine's copy", err)
}

func provideProfile(ctx context.Context, e engine, a *lifecycle.Apply[model], copied logical.Network, name string) error {
	profile, err := profileOf(ctx, e, copied, a.State)
	if err == nil && !profile.IsKnown() {
		_, err = e.VNICProfiles.Create(ctx, logical.VNICProfile{Name: &name, Network: &client.Ref{ID: copied.ID}})
	}
	return err
}

func attach(ctx context.Context, e engine, copied *logical.Network, clusterIDs []string) error {
	attached, err := e.Networks.Clusters(ctx, copied)
	if err != nil {
		return err
	}
	for _, id := range clusterIDs {
		if _, has := attached[id]; has {
			continue
		}
		if err := e.Networks.Attach(ctx, id, copied.ID, false); err != nil {
			// The engine's sync may have just done it.
			now, _ := e.Networks.Clusters(ctx, copied)
			if _, has := now[id]; !has {
				return lifecycle.While("attaching it to cluster "+id, err)
			}
		}
	}
	return nil
}

func detach(ctx context.Context, e engine, all copies, clusterIDs []string) error {
	for _, id := range clusterIDs {
		cluster, err := e.Clusters.Get(ctx, id)
		if err == nil && all.in(cluster.DataCenter.ID) != nil {
			err = e.Networks.Detach(ctx, id, all.in(cluster.DataCenter.ID).ID)
		}
		if client.UnlessGone(err) != nil {
			return lifecycle.While("detaching it from cluster "+id, err)
		}
	}
	return nil
}
