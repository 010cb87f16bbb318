package hostnetwork

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/site/wiring"
)

func put(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	want := a.Planned
	return e.Alone(ctx, want.HostID.Get(), func(h wiring.Host) error {
		if err := cmp.Or(guardManagement(h, want), fit(h, want)); err != nil {
			return mapping.Paths{}.Blame(err)
		}
		present, _ := h.AttachmentOf(want.NetworkID.Get()) // a new one has none
		attachment := client.Value(present)
		attachment.Network, attachment.Assignments = &client.Ref{ID: want.NetworkID.Get()}, want.assignments()
		var err error
		if !isInPlace(h.Wiring, want) {
			var change site.Rewiring
			change.Move(attachment, want.Interface.Get())
			err = e.Hosts.Rewire(ctx, h.ID, change, nil, func(w site.Wiring) bool { return isInPlace(w, want) })
		}
		// The read that follows finds it by its host and its network, and tells its real id.
		if err := a.Made(cmp.Or(attachment.ID, want.NetworkID.Get()), err); err != nil {
			return err
		}
		return lifecycle.While("putting the host into service", revive(ctx, e, h))
	})
}

// revive activates a host that was out of service for want of required networks, once it has them all.
func revive(ctx context.Context, e engine, before wiring.Host) error {
	if !before.LacksNetwork() {
		return nil
	}
	h, err := e.Look(ctx, before.ID)
	if err != nil || !h.LacksNetwork() || slices.ContainsFunc(h.Networks, func(n network.Network) bool {
		_, err := h.AttachmentOf(n.ID)
		return err != nil && client.Value(n.Required)
	}) {
		return err
	}
	_, err = e.Hosts.Activate(ctx, h.ID)
	return err
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	networkID := a.Prior.NetworkID.Get()
	return client.UnlessGone(e.Alone(ctx, a.Prior.HostID.Get(), func(h wiring.Host) error {
		n := h.Network(networkID)
		attachment, err := h.AttachmentOf(networkID)
		if err != nil || n.Has(network.Management) {
			return err
		}
		takeOff := func(ctx context.Context, holds client.Precondition) error {
			return e.Hosts.Rewire(ctx, h.ID, site.Rewiring{Removed: []client.Ref{{ID: attachment.ID}}}, holds, func(w site.Wiring) bool {
				_, err := w.AttachmentOf(networkID)
				return err != nil
			})
		}
		if a.TakesAlong(h.ID) { // its VMs may need the network for their storage, or to migrate
			guests, err := e.Maintenance.GuestsOn(ctx, h.HostSettings)
			if err != nil {
				return err
			}
			if len(guests) > 0 || isNeeded(h, n) && !a.TakesAlong(networkID) {
				return e.Maintenance.Enter(ctx, h.ID, "", func(ctx context.Context) error { return takeOff(ctx, nil) })
			}
		}
		switch {
		case !isNeeded(h, n):
		case a.TakesAlong(networkID):
			if err := e.Networks.Require(ctx, h.Cluster.RefID(), networkID, false); err != nil {
				return lifecycle.While("making the network optional, since this apply destroys it", err)
			}
		default:
			return errors.New("nothing was changed. " + requiredText(h, n))
		}
		return takeOff(ctx, func(ctx context.Context) error {
			now, err := e.Look(ctx, h.ID)
			if err == nil && isNeeded(now, now.Network(networkID)) {
				return errors.New(requiredText(now, n))
			}
			return err
		})
	}))
}
