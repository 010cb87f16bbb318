package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/network/vnicprofile"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/schema"
)

func (q *inquiry) networks(ctx context.Context) error {
	if q.cluster == nil {
		return nil
	}
	for _, name := range q.Planned.NICs.Keys() {
		before, after := q.Prior.NICs.Items()[name].ProfileID, q.Planned.NICs.Items()[name].ProfileID
		// The engine moves a VM only with all the networks that it has at that moment.
		for _, profile := range slices.Compact([]schema.String{after, before}) {
			if profile.IsKnown() && (q.Changed(attr.ClusterID) || profile != before) {
				if err := q.network(ctx, nicPath(name).At(nicAttr.ProfileID), profile.Get()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (q *inquiry) network(ctx context.Context, path schema.Path, profileID string) error {
	joined, err := q.Networks.OfProfile(ctx, profileID)
	if errors.Is(err, client.ErrNotFound) {
		q.Errorf(path, "Unknown vNIC profile", "%s is %s, but this user sees no such profile. "+
			"The zvirt_vnic_profile data source gives the id for a name.", path, profileID)
	}
	if err != nil {
		return client.UnlessGone(err)
	}
	attached, err := q.Networks.OfCluster(ctx, q.cluster.ID)
	if err != nil {
		return err
	}
	const summary = "Network not in the cluster"
	outlook := wired.Outlook(q.Run, joined.ID, q.cluster.ID)
	if dataCenter := joined.DataCenter.RefID(); dataCenter != "" && dataCenter != q.cluster.DataCenter.ID {
		outlook = schema.Stays
	}
	if !slices.ContainsFunc(attached, func(n network.Network) bool { return n.ID == joined.ID }) {
		q.Obstaclef(outlook, path, summary, "Profile %s of %s is on network %q, which cluster %q does not have. "+
			"Attach the network to the cluster, or choose another profile.", profileID, path, client.Value(joined.Name), q.cluster.Name)
	} else if slices.Contains(wired.Updates.Get(q.Run, joined.ID).Leaves, q.cluster.ID) {
		q.Errorf(path, summary, "Profile %s of %s is on network %q, which this plan takes from cluster %q. "+
			"Keep the cluster in its cluster_ids, or choose another profile.", profileID, path, client.Value(joined.Name), q.cluster.Name)
	}
	return nil
}

// passThrough checks that a NIC and its profile agree on it.
func (q *inquiry) passThrough(ctx context.Context) error {
	for _, name := range q.Planned.NICs.Keys() {
		before, nic := q.Prior.NICs.Items()[name], q.Planned.NICs.Items()[name]
		if !nic.Interface.IsKnown() || !nic.ProfileID.IsKnown() || nic.Interface == before.Interface && nic.ProfileID == before.ProfileID {
			continue
		}
		profileHasIt, err := q.VNICProfiles.IsPassThrough(ctx, nic.ProfileID.Get())
		if err != nil {
			return client.UnlessGone(err)
		}
		if profileHasIt == (nic.Interface.Get() == passThrough) {
			continue
		}
		path, outlook := nicPath(name).At(nicAttr.Interface), vnicprofile.PassThroughOutlook(ctx, q.Machines, nic.ProfileID.Get())
		q.Obstaclef(outlook, path, contradiction, "%s is %q, and its vNIC profile has pass_through = %t. "+
			"Use %q with such a profile, and only with one.", path, nic.Interface.Get(), profileHasIt, passThrough)
	}
	return nil
}

// boots reports whether the change starts the VM, or starts it again.
func (q *inquiry) boots() bool {
	return q.Planned.PowerState.Get() == up && (q.Prior.PowerState.Get() != up || len(q.Planned.memo.Restart) > 0)
}

func (q *inquiry) startsOrRewires() bool {
	return len(q.Planned.NICs.Keys()) > 0 && (q.boots() || q.Planned.PowerState.Get() == up && len(q.pluggedProfiles()) > 0)
}

// pluggedProfiles lists the profiles that the VM's host has yet to serve: at a start, all of them.
func (q *inquiry) pluggedProfiles() (ids []string) {
	for name, nic := range q.Planned.NICs.Items() {
		before := q.Prior.NICs.Items()[name]
		isNew := q.boots() || nic.ProfileID != before.ProfileID || !before.Plugged.Get()
		if isNew && nic.Plugged.Get() && nic.ProfileID.IsKnown() && nic.Interface.Get() != passThrough {
			ids = union(ids, nic.ProfileID.Get())
		}
	}
	slices.Sort(ids)
	return ids
}

// hostNetworks looks for one host that has all of the VM's networks. Being attached to the cluster puts a network on none.
func (q *inquiry) hostNetworks(ctx context.Context) error {
	if q.cluster == nil || !q.startsOrRewires() {
		return nil
	}
	needed, err := q.optionalNetworks(ctx)
	if err != nil || len(needed) == 0 {
		return client.UnlessGone(err)
	}
	all, err := q.Hosts.List(ctx)
	if err != nil {
		return err
	}
	var lacks []string
	outlook := schema.MayClear
	if slices.ContainsFunc(needed, func(n network.Network) bool {
		return wired.Outlook(q.Run, n.ID, q.cluster.ID) == schema.Clears || wired.ComesToHosts.Get(q.Run, n.ID)
	}) {
		outlook = schema.Clears // a label may bring it to the hosts, and the network's own plan has warned
	}
	for _, host := range q.candidates(all) {
		if !q.boots() && host.ID != q.Prior.HostID.Get() {
			continue
		}
		present, err := q.Hosts.Networks(ctx, host.ID)
		var missing []string
		for _, joined := range needed {
			if !slices.Contains(present, joined.ID) {
				missing = append(missing, fmt.Sprintf("%q", client.Value(joined.Name)))
			}
		}
		if err != nil || len(missing) == 0 {
			return err
		}
		lacks = append(lacks, host.Name+" lacks "+schema.Join(missing))
	}
	if len(lacks) > 0 {
		q.Obstaclef(outlook, attr.NICs, "No host has the VM's networks", "VM %s needs a host that has all its networks, "+
			`but %s. Put them on a host with zvirt_host_network, or set power_state = "down".`,
			q.Planned.label(""), schema.Join(lacks[:min(len(lacks), maxNamedHosts)]))
	}
	return nil
}

const maxNamedHosts = 5

// optionalNetworks leaves out SDN networks, which need no host, and the management network, which every host has.
func (q *inquiry) optionalNetworks(ctx context.Context) (optional []network.Network, err error) {
	attached, err := q.Networks.OfCluster(ctx, q.cluster.ID)
	if err != nil {
		return nil, err
	}
	for _, profile := range q.pluggedProfiles() {
		joined, err := q.Networks.OfProfile(ctx, profile)
		if err != nil {
			return nil, err
		}
		manages := slices.ContainsFunc(attached, func(n network.Network) bool {
			return n.ID == joined.ID && slices.Contains(client.Value(n.Usages).Items, "management")
		})
		listed := slices.ContainsFunc(optional, func(n network.Network) bool { return n.ID == joined.ID })
		if joined.ExternalProvider == nil && !manages && !listed {
			optional = append(optional, *joined)
		}
	}
	return optional, nil
}
