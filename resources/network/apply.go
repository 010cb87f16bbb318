package network

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	request := toEngine(a.Planned)
	request.ProfileRequired = new(false) // it would come late, and take the name that a zvirt_vnic_profile wants
	network, err := engine.CreateNetwork(ctx, request)
	if err := a.Made(client.Value(network).ID, err); err != nil {
		return err
	}
	a.Done(settings...)
	return attach(ctx, engine, a, nil)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	if a.Changed(settings...) {
		if err := configure(ctx, engine, a); err != nil {
			return err
		}
	}
	if !a.Changed("cluster_ids", "required_cluster_ids") {
		return nil
	}
	attached, err := engine.NetworkClusters(ctx, &client.Network{ID: a.Prior.ID.Get(), DataCenter: &client.Ref{ID: a.Prior.DataCenterID.Get()}})
	if err != nil {
		return resources.While("reading its clusters", err)
	}
	return attach(ctx, engine, a, attached)
}

// configure changes the network's own settings, and shields its profiles from the engine's side effects.
func configure(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	id, delta := a.Prior.ID.Get(), a.Delta()
	profiles, err := engine.NetworkProfiles(ctx, id)
	if err != nil {
		return resources.While("reading its vNIC profiles", err)
	}
	if !delta.VMNetwork.Or(true) && len(profiles) > 0 {
		return resources.Blame(schema.At("vm_network"), fmt.Errorf("with vm_network = false the engine would delete its vNIC profiles, such as %q. Delete them first", client.Value(profiles[0].Name)))
	}
	if err := engine.UpdateNetwork(ctx, id, toEngine(delta)); err != nil {
		return err
	}
	a.Done(settings...)
	for _, profile := range profiles {
		if delta.Name.IsKnown() && client.Value(profile.Name) == a.Prior.Name.Get() {
			return resources.While("giving vNIC profile "+profile.ID+" its name back", engine.UpdateVNICProfile(ctx, profile.ID, client.VNICProfile{Name: profile.Name}))
		}
	}
	return nil
}

// attach goes from the clusters that have the network, each with whether it is required, to the planned ones.
func attach(ctx context.Context, engine *resources.Engine, a *resources.Apply[model], attached map[string]bool) error {
	id, want := a.State.ID.Get(), declared.Target(a.Prior, a.Planned)
	for _, cluster := range want.ClusterIDs.Items() {
		var err error
		required := slices.Contains(want.RequiredClusterIDs.Items(), cluster)
		if wasRequired, there := attached[cluster]; !there {
			err = engine.AttachNetwork(ctx, cluster, id, required)
		} else if want.RequiredClusterIDs.IsKnown() && required != wasRequired {
			err = engine.RequireNetwork(ctx, cluster, id, required)
		}
		if err != nil {
			return resources.Blame(schema.At("cluster_ids"), resources.While("attaching it to cluster "+cluster, err))
		}
	}
	for _, cluster := range slices.Sorted(maps.Keys(attached)) {
		if want.ClusterIDs.IsKnown() && !slices.Contains(want.ClusterIDs.Items(), cluster) {
			if err := engine.DetachNetwork(ctx, cluster, id); err != nil {
				return resources.Blame(schema.At("cluster_ids"), resources.While("detaching it from cluster "+cluster, err))
			}
		}
	}
	return nil
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	return engine.DeleteNetwork(ctx, a.Prior.ID.Get())
}
