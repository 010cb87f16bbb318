package network

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
)

// SyncSDN is one round of the provider's auto sync.
func SyncSDN(store *model.Store) error {
	networks, err := sdnNetworks(store)
	if err != nil {
		return fmt.Errorf("listing the SDN's networks: %w", err)
	}
	for _, n := range store.Networks.All() {
		if n.ExternalID != "" && !slices.ContainsFunc(networks, func(external sdnNetwork) bool { return external.ID == n.ExternalID }) {
			dropVanished(store, n)
		}
	}
	for _, external := range networks {
		for _, dc := range store.DataCenters.All() {
			syncNetwork(store, dc, external)
		}
	}
	return nil
}

func dropVanished(store *model.Store, n *model.Network) {
	for _, v := range store.VMs {
		for _, nic := range v.NICs {
			if nic.Profile != nil && nic.Profile.Network == n {
				nic.Plugged, nic.Profile = false, nil
			}
		}
	}
	Forget(store, n)
}

func syncNetwork(store *model.Store, dc *model.DataCenter, external sdnNetwork) {
	here := store.NetworksIn(dc)
	n := pick.First(here.All(), func(n *model.Network) bool { return n.ExternalID == external.ID })
	if twin := here.Named(external.Name); twin != nil && twin != n || checkNotBond(external.Name) != nil {
		return
	}
	if n == nil {
		n = store.Networks.Add(model.NewNetwork("", external.Name, dc))
		n.ExternalID = external.ID
		AddPublicProfile(store, store.NewVNICProfile("", n.Name, n))
	}
	n.Name, n.MTU = external.Name, external.MTU
	n.Physical = pick.First(here.All(), func(other *model.Network) bool { return other.VDSMName() == external.Physical })
	for _, cl := range store.ClustersOf(n.DataCenter) {
		// A physically linked network goes to OVS clusters only, and there is none.
		if cl.Attached(n) == nil && external.Physical == "" {
			cl.Networks = append(cl.Networks, cl.NewNetwork(n, false))
		}
	}
}
