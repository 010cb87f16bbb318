package sdnnetwork

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// profileWait is how long the engine gets to make the profile of a network that it has imported, before we do.
const profileWait = 10 * time.Second

// create starts in the SDN, which gives an id at once. The engine would make both sides, but never tell the SDN's id.
func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	if err := checkNameFree(ctx, engine, a); err != nil {
		return err
	}
	network, err := engine.SDN.CreateNetwork(ctx, a.Planned.toSDN(""))
	if err := a.Made(network.ID, err); err != nil {
		return err
	}
	a.Done("name", "physical_network", "vlan_id")
	return offer(ctx, engine, a, network, nil)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	network, err := engine.SDN.Network(ctx, a.Prior.ID.Get())
	if err != nil {
		return err
	}
	if err := checkNameFree(ctx, engine, a); err != nil {
		return err
	}
	copies, err := copiesOf(ctx, engine, network, a.Prior)
	if err != nil {
		return err
	}
	want := declared.Overlay(fromSDN(network), a.Delta()).toSDN(network.ID)
	// The engine goes first, since only it has reasons to refuse.
	if len(copies) > 0 {
		a.State.EngineNetworkID = schema.Known(copies[0].ID)
		if err := mirror(ctx, engine, copies[0], want); err != nil {
			return err
		}
	}
	if network, err = engine.SDN.UpdateNetwork(ctx, want); err != nil {
		return resources.Fields{}.Blame(err)
	}
	a.Done("name", "physical_network", "vlan_id")
	if len(copies) == 0 {
		return offer(ctx, engine, a, network, nil)
	}
	copies[0].Name, copies[0].MTU = &network.Name, new(int64(network.MTU))
	return offer(ctx, engine, a, network, &copies[0])
}

// checkNameFree refuses a new name that either side has given to another network.
func checkNameFree(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	if !a.Changed("name") {
		return nil
	}
	if a.Prior.ID.IsKnown() {
		if id, err := conflict(ctx, engine, a.Planned); err != nil {
			return err
		} else if id != "" && id != a.Prior.ID.Get() {
			return resources.Blame(schema.At("name"), fmt.Errorf("the SDN network %s already has that name. Choose another", id))
		}
	}
	dataCenter, err := dataCenterOf(ctx, engine, a.Planned.ClusterIDs.Items())
	if err != nil || dataCenter == "" {
		return resources.Fields{}.Blame(err)
	}
	switch other, err := engine.NetworkNamed(ctx, dataCenter, a.Planned.Name.Get()); {
	case errors.Is(err, client.ErrNotFound), err == nil && other.ID == a.Prior.EngineNetworkID.Get():
		return nil
	case err != nil:
		return err
	case other.ExternalProvider != nil:
		return resources.Blame(schema.At("name"), fmt.Errorf("the data center's network %s already has that name. If it is the engine's copy of an SDN network that was deleted, "+
			"delete it in the engine or wait for the periodic sync to do so, and apply again. Otherwise choose another name", other.ID))
	default:
		return resources.Blame(schema.At("name"), fmt.Errorf("the data center's network %s already has that name. Choose another", other.ID))
	}
}

// mirror does what the engine's periodic sync would.
func mirror(ctx context.Context, engine *resources.Engine, copied client.Network, network sdn.Network) error {
	if client.Value(copied.Name) == network.Name && client.Value(copied.MTU) == int64(network.MTU) {
		return nil
	}
	return resources.While("changing the engine's copy", engine.UpdateNetwork(ctx, copied.ID, client.Network{Name: &network.Name, MTU: new(int64(network.MTU))}))
}

// offer makes the network ready for NICs in the planned clusters. copied is nil if the engine does not have it yet.
func offer(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], network sdn.Network, copied *client.Network) (err error) {
	if copied == nil && !a.Planned.wantsCopy() {
		return nil
	}
	if copied == nil {
		if copied, err = importCopy(ctx, engine, a, network); err != nil {
			return resources.While("importing it into the engine", err)
		}
	}
	if err := attach(ctx, engine, a, copied); err != nil {
		return resources.Blame(clustersPath, err)
	}
	if a.State.ProfileID, err = profileOf(ctx, engine, *copied, a.State.ProfileID); err != nil || a.State.ProfileID.IsKnown() || !a.Planned.wantsCopy() {
		return err
	}
	_, err = engine.CreateVNICProfile(ctx, client.VNICProfile{Name: &network.Name, Network: &client.Ref{ID: copied.ID}})
	return resources.While("making its vNIC profile", err)
}

func importCopy(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], network sdn.Network) (*client.Network, error) {
	provider, err := engine.SDNProvider(ctx)
	if err != nil {
		return nil, err
	}
	dataCenter, err := dataCenterOf(ctx, engine, a.Planned.ClusterIDs.Items())
	if err != nil {
		return nil, resources.Fields{}.Blame(err)
	}
	if namesakes, err := engine.SDN.Networks(ctx, network.Name); err != nil {
		return nil, err
	} else if len(namesakes) > 1 {
		return nil, resources.Blame(schema.At("name"), errors.New("another network of the SDN has the same name, and the engine cannot tell them apart. Choose another"))
	}
	copied, err := engine.ImportNetwork(ctx, provider.ID, network.ID, network.Name, dataCenter)
	if err != nil {
		return nil, err
	}
	a.State.EngineNetworkID = schema.Known(copied.ID)
	err = engine.Insist(ctx, profileWait, client.ErrNotFound, func() error {
		_, err := engine.VNICProfileNamed(ctx, copied.ID, network.Name)
		return err
	})
	if err != nil && !errors.Is(err, client.ErrNotFound) {
		return nil, err
	}
	return copied, mirror(ctx, engine, *copied, network)
}

func attach(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], copied *client.Network) error {
	attached, err := engine.NetworkClusters(ctx, copied)
	if err != nil {
		return err
	}
	wanted := a.Planned.ClusterIDs.Items()
	for _, id := range a.Prior.ClusterIDs.Items() {
		if _, has := attached[id]; has && !slices.Contains(wanted, id) && a.Owns(clustersPath) {
			if err := engine.DetachNetwork(ctx, id, copied.ID); err != nil {
				return resources.While("detaching it from cluster "+id, err)
			}
		}
	}
	a.Done("cluster_ids") // the last look after a failure keeps those that are attached
	for _, id := range wanted {
		if _, has := attached[id]; has {
			continue
		}
		if err := engine.AttachNetwork(ctx, id, copied.ID, false); err != nil {
			// The engine's sync may have just done it.
			now, _ := engine.NetworkClusters(ctx, copied)
			if _, has := now[id]; !has {
				return resources.While("attaching it to cluster "+id, err)
			}
		}
	}
	return nil
}

// remove starts in the engine, which refuses while a NIC uses the network. Its sync would unplug such a NIC instead.
func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	network, err := engine.SDN.Network(ctx, a.Prior.ID.Get())
	if errors.Is(err, client.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if err := engine.SDN.CheckUnused(ctx, network.ID); err != nil {
		return err
	}
	copies, err := copiesByName(ctx, engine, network)
	if err != nil {
		return err
	}
	if known := a.Prior.EngineNetworkID.Get(); known != "" && !slices.ContainsFunc(copies, func(n client.Network) bool { return n.ID == known }) {
		copies = append(copies, client.Network{ID: known})
	}
	for _, copied := range copies {
		if err := engine.DeleteNetwork(ctx, copied.ID); err != nil {
			return resources.While("deleting the engine's copy", err)
		}
	}
	return engine.SDN.DeleteNetwork(ctx, network.ID)
}
