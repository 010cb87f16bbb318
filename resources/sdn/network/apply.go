package network

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

// create starts in the SDN, which gives an id at once. The engine would make both sides, but never tell the SDN's id.
func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) (err error) {
	if err := checkNameFree(ctx, e, a, nil); err != nil {
		return err
	}
	want := a.Planned.toSDN("")
	if want.PhysicalNetwork, err = nameOnHosts(ctx, e, want.PhysicalNetwork); err != nil {
		return mapping.Paths{}.Blame(err)
	}
	network, err := e.SDN.CreateNetwork(ctx, want)
	if err := a.Made(network.ID, err); err != nil {
		return err
	}
	a.Done(attr.Name, attr.PhysicalNetwork, attr.VLAN)
	return offer(ctx, e, a, network, nil)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if len(a.Changes().Without(attr.Timeouts)) == 0 {
		return nil
	}
	network, err := e.SDN.Network(ctx, a.Prior.ID.Get())
	if err != nil {
		return err
	}
	all, err := copiesOf(ctx, e, network, a.Prior)
	if err != nil {
		return err
	}
	if err := checkNameFree(ctx, e, a, all); err != nil {
		return err
	}
	want := declared.Overlay(fromSDN(network), a.Delta()).toSDN(network.ID)
	if a.Changed(attr.PhysicalNetwork, attr.Defects) {
		if want.PhysicalNetwork, err = nameOnHosts(ctx, e, want.PhysicalNetwork); err != nil {
			return mapping.Paths{}.Blame(err)
		}
	}
	a.State.memo.Copies = all.ids()
	// The engine goes first, since only it has reasons to refuse.
	for i := range all {
		a.State.EngineNetworkID = schema.Known(all[0].ID)
		if err := mirror(ctx, e, &all[i], want); err != nil {
			return err
		}
	}
	if network, err = e.SDN.UpdateNetwork(ctx, want); err != nil {
		return mapping.Paths{}.Blame(err)
	}
	a.Done(attr.Name, attr.PhysicalNetwork, attr.VLAN)
	return offer(ctx, e, a, network, all)
}

// checkNameFree refuses a name that either side has given to another network.
func checkNameFree(ctx context.Context, e engine, a *lifecycle.Apply[model], own copies) error {
	if a.Prior.ID.IsKnown() && a.Changed(attr.Name) {
		if id, err := conflict(ctx, e, a.Planned); err != nil {
			return err
		} else if id != "" && id != a.Prior.ID.Get() {
			return lifecycle.Blame(attr.Name, fmt.Errorf("the SDN network %s already has that name. Choose another", id))
		}
	}
	wanted, err := dataCentersOf(ctx, e, a.Planned.ClusterIDs.Items())
	if err != nil {
		return mapping.Paths{}.Blame(err)
	}
	for _, copied := range own {
		wanted[copied.DataCenter.RefID()] = nil
	}
	for _, dataCenter := range slices.Sorted(maps.Keys(wanted)) {
		if !a.Changed(attr.Name) && own.in(dataCenter) != nil {
			continue
		}
		switch other, err := e.Networks.Named(ctx, dataCenter, a.Planned.Name.Get()); {
		case errors.Is(err, client.ErrNotFound), err == nil && other.ID == client.Value(own.in(dataCenter)).ID:
		case err != nil:
			return err
		case other.ExternalProvider == nil:
			return lifecycle.Blame(attr.Name, fmt.Errorf("the data center's network %s already has that name. Choose another", other.ID))
		case a.Changed(attr.Name): // otherwise it is ours, left by a rename that failed, or just made by the sync
			return lifecycle.Blame(attr.Name, fmt.Errorf("the data center's network %s already has that name. "+
				"If it is the engine's copy of an SDN network that was deleted, "+
				"delete it in the engine or wait for the periodic sync to do so, and apply again. Otherwise choose another name", other.ID))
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
	if err := e.Orphans.Delete(ctx, network.ID, sdn.Port.IsNIC); err != nil {
		return err
	}
	if err := e.SDN.CheckUnused(ctx, network.ID); err != nil {
		return err
	}
	all, err := copiesOf(ctx, e, network, a.Prior)
	if err != nil {
		return err
	}
	for _, copied := range all {
		if err := deleteCopy(ctx, e, copied.ID); err != nil {
			return lifecycle.While("deleting the engine's copy", err)
		}
	}
	return e.SDN.DeleteNetwork(ctx, network.ID)
}
