package network

import (
	"context"
	"errors"
	"fmt"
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

// create starts in the SDN, which gives an id at once. The engine would make both sides, but never tell the SDN's id.
func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := checkNameFree(ctx, e, a); err != nil {
		return err
	}
	network, err := e.SDN.CreateNetwork(ctx, a.Planned.toSDN(""))
	if err := a.Made(network.ID, err); err != nil {
		return err
	}
	a.Done(attr.Name, attr.PhysicalNetwork, attr.VLAN)
	return offer(ctx, e, a, network, nil)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	network, err := e.SDN.Network(ctx, a.Prior.ID.Get())
	if err != nil {
		return err
	}
	if err := checkNameFree(ctx, e, a); err != nil {
		return err
	}
	copies, err := copiesOf(ctx, e, network, a.Prior)
	if err != nil {
		return err
	}
	want := declared.Overlay(fromSDN(network), a.Delta()).toSDN(network.ID)
	// The engine goes first, since only it has reasons to refuse.
	if len(copies) > 0 {
		a.State.EngineNetworkID = schema.Known(copies[0].ID)
		if err := mirror(ctx, e, copies[0], want); err != nil {
			return err
		}
	}
	if network, err = e.SDN.UpdateNetwork(ctx, want); err != nil {
		return mapping.Paths{}.Blame(err)
	}
	a.Done(attr.Name, attr.PhysicalNetwork, attr.VLAN)
	if len(copies) == 0 {
		return offer(ctx, e, a, network, nil)
	}
	copies[0].Name, copies[0].MTU = &network.Name, new(int64(network.MTU))
	return offer(ctx, e, a, network, &copies[0])
}

// checkNameFree refuses a new name that either side has given to another network.
func checkNameFree(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if !a.Changed(attr.Name) {
		return nil
	}
	if a.Prior.ID.IsKnown() {
		if id, err := conflict(ctx, e, a.Planned); err != nil {
			return err
		} else if id != "" && id != a.Prior.ID.Get() {
			return lifecycle.Blame(attr.Name, fmt.Errorf("the SDN network %s already has that name. Choose another", id))
		}
	}
	dataCenter, err := dataCenterOf(ctx, e, a.Planned.ClusterIDs.Items())
	if err != nil || dataCenter == "" {
		return mapping.Paths{}.Blame(err)
	}
	switch other, err := e.Networks.Named(ctx, dataCenter, a.Planned.Name.Get()); {
	case errors.Is(err, client.ErrNotFound), err == nil && other.ID == a.Prior.EngineNetworkID.Get():
		return nil
	case err != nil:
		return err
	case other.ExternalProvider != nil:
		return lifecycle.Blame(attr.Name, fmt.Errorf("the data center's network %s already has that name. "+
			"If it is the engine's copy of an SDN network that was deleted, "+
			"delete it in the engine or wait for the periodic sync to do so, and apply again. Otherwise choose another name", other.ID))
	default:
		return lifecycle.Blame(attr.Name, fmt.Errorf("the data center's network %s already has that name. Choose another", other.ID))
	}
}

// mirror does what the engine's periodic sync would.
func mirror(ctx context.Context, e engine, copied logical.Network, network sdn.Network) error {
	if client.Value(copied.Name) == network.Name && client.Value(copied.MTU) == int64(network.MTU) {
		return nil
	}
	return lifecycle.While("changing the engine's copy",
		e.Networks.Update(ctx, copied.ID, logical.Network{Name: &network.Name, MTU: new(int64(network.MTU))}, nil))
}

// offer makes the network ready for NICs in the planned clusters. copied is nil if the engine does not have it yet.
func offer(ctx context.Context, e engine, a *lifecycle.Apply[model], network sdn.Network, copied *logical.Network) (err error) {
	if copied == nil && !a.Planned.wantsCopy() {
		return nil
	}
	if copied == nil {
		if copied, err = importCopy(ctx, e, a, network); err != nil {
			return lifecycle.While("importing it into the engine", err)
		}
	}
	if err := attach(ctx, e, a, copied); err != nil {
		return lifecycle.Blame(clustersPath, err)
	}
	a.State.ProfileID, err = profileOf(ctx, e, *copied, a.State.ProfileID)
	if err != nil || a.State.ProfileID.IsKnown() || !a.Planned.wantsCopy() {
		return err
	}
	_, err = e.VNICProfiles.Create(ctx, logical.VNICProfile{Name: &network.Name, Network: &client.Ref{ID: copied.ID}})
	return lifecycle.While("making its vNIC profile", err)
}

func importCopy(ctx context.Context, e engine, a *lifecycle.Apply[model], network sdn.Network) (*logical.Network, error) {
	provider, err := e.Locator.Provider(ctx)
	if err != nil {
		return nil, err
	}
	dataCenter, err := dataCenterOf(ctx, e, a.Planned.ClusterIDs.Items())
	if err != nil {
		return nil, mapping.Paths{}.Blame(err)
	}
	if namesakes, err := e.SDN.Networks(ctx, network.Name); err != nil {
		return nil, err
	} else if len(namesakes) > 1 {
		return nil, lifecycle.Blame(attr.Name, errors.New("another network of the SDN has the same name, "+
			"and the engine cannot tell them apart. Choose another"))
	}
	copied, err := e.Networks.Import(ctx, provider.ID, network.ID, network.Name, dataCenter)
	if err != nil {
		return nil, err
	}
	a.State.EngineNetworkID = schema.Known(copied.ID)
	err = e.Insist(ctx, profileWait, client.ErrNotFound, func() error {
		_, err := e.VNICProfiles.Named(ctx, copied.ID, network.Name)
		return err
	})
	if client.UnlessGone(err) != nil {
		return nil, err
	}
	return copied, mirror(ctx, e, *copied, network)
}

func attach(ctx context.Context, e engine, a *lifecycle.Apply[model], copied *logical.Network) error {
	attached, err := e.Networks.Clusters(ctx, copied)
	if err != nil {
		return err
	}
	wanted := a.Planned.ClusterIDs.Items()
	for _, id := range a.Prior.ClusterIDs.Items() {
		if _, has := attached[id]; has && !slices.Contains(wanted, id) && a.Owns(clustersPath) {
			if err := e.Networks.Detach(ctx, id, copied.ID); err != nil {
				return lifecycle.While("detaching it from cluster "+id, err)
			}
		}
	}
	a.Done(attr.ClusterIDs) // the last look after a failure keeps those that are attached
	for _, id := range wanted {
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

// remove starts in the engine, which refuses while a NIC uses the network. Its sync would unplug such a NIC instead.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	network, err := e.SDN.Network(ctx, a.Prior.ID.Get())
	if err != nil {
		return client.UnlessGone(err)
	}
	if err := e.SDN.CheckUnused(ctx, network.ID); err != nil {
		return err
	}
	copies, err := copiesByName(ctx, e, network)
	if err != nil {
		return err
	}
	known := a.Prior.EngineNetworkID.Get()
	if known != "" && !slices.ContainsFunc(copies, func(n logical.Network) bool { return n.ID == known }) {
		copies = append(copies, logical.Network{ID: known})
	}
	for _, copied := range copies {
		if err := deleteCopy(ctx, e, copied.ID); err != nil {
			return lifecycle.While("deleting the engine's copy", err)
		}
	}
	return e.SDN.DeleteNetwork(ctx, network.ID)
}
