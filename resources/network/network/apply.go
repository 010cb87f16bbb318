package network

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	request := toEngine(a.Planned)
	request.ProfileRequired = new(false) // it would come late, and take the name that a zvirt_vnic_profile wants
	network, err := e.Networks.Create(ctx, request)
	if err := a.Made(client.Value(network).ID, err); err != nil {
		return err
	}
	a.Done(settings)
	if err := attach(ctx, e, a, nil); err != nil {
		return err
	}
	return setRoles(ctx, e, a)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if a.Changed(settings) {
		if err := configure(ctx, e, a); err != nil {
			return err
		}
	}
	if !a.Changed(attr.ClusterIDs, attr.RequiredClusterIDs) {
		return setRoles(ctx, e, a)
	}
	existing := network.Network{ID: a.Prior.ID.Get(), DataCenter: &client.Ref{ID: a.Prior.DataCenterID.Get()}}
	attached, err := e.Networks.Clusters(ctx, &existing)
	if err != nil {
		return lifecycle.While("reading its clusters", err)
	}
	if err := attach(ctx, e, a, attached); err != nil {
		return err
	}
	return setRoles(ctx, e, a)
}

// configure changes the network's own settings, and shields its profiles from the engine's side effects.
func configure(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id, delta := a.Prior.ID.Get(), a.Delta()
	var profiles []network.VNICProfile
	sparesProfiles := func(ctx context.Context) (err error) {
		if profiles, err = e.VNICProfiles.OfNetwork(ctx, id); err != nil || delta.VMNetwork.Or(true) || len(profiles) == 0 {
			return lifecycle.While("reading its vNIC profiles", err)
		}
		return lifecycle.Blame(attr.VMNetwork, fmt.Errorf("with vm_network = false the engine would delete its "+
			"vNIC profiles, such as %q. Delete them first", client.Value(profiles[0].Name)))
	}
	if err := sparesProfiles(ctx); err != nil {
		return err
	}
	if err := e.Networks.Update(ctx, id, toEngine(delta), sparesProfiles); err != nil {
		return err
	}
	a.Done(settings)
	for _, profile := range profiles {
		if delta.Name.IsKnown() && client.Value(profile.Name) == a.Prior.Name.Get() {
			return lifecycle.While("giving vNIC profile "+profile.ID+" its name back",
				e.VNICProfiles.Update(ctx, profile.ID, network.VNICProfile{Name: profile.Name}))
		}
	}
	return nil
}

// attach goes from the clusters that have the network, each with whether it is required, to the planned ones.
func attach(ctx context.Context, e engine, a *lifecycle.Apply[model], attached map[string]bool) error {
	id, want := a.State.ID.Get(), declared.Target(a.Prior, a.Planned)
	for _, cluster := range want.ClusterIDs.Items() {
		var err error
		required := slices.Contains(want.RequiredClusterIDs.Items(), cluster)
		if wasRequired, there := attached[cluster]; !there {
			err = e.Networks.Attach(ctx, cluster, id, required)
		} else if want.RequiredClusterIDs.IsKnown() && required != wasRequired {
			err = e.Networks.Require(ctx, cluster, id, required)
		}
		if err != nil {
			return lifecycle.Blame(attr.ClusterIDs, lifecycle.While("attaching it to cluster "+cluster, err))
		}
	}
	for _, cluster := range slices.Sorted(maps.Keys(attached)) {
		if want.ClusterIDs.IsKnown() && !slices.Contains(want.ClusterIDs.Items(), cluster) {
			if err := e.Networks.Detach(ctx, cluster, id); err != nil {
				return lifecycle.Blame(attr.ClusterIDs, lifecycle.While("detaching it from cluster "+cluster, err))
			}
		}
	}
	return nil
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := e.Machines.FreeNetworkFromBin(ctx, a.Prior.ID.Get()); err != nil {
		return err
	}
	return e.Networks.Delete(ctx, a.Prior.ID.Get())
}
