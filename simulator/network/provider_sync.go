package network

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/core/model"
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
		syncNetwork(store, external)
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
	forgetNetwork(store, n)
}

func syncNetwork(store *model.Store, external sdnNetwork) {
	n, dc := importedNetwork(store, external.ID), store.DataCenters[model.IDs.DataCenter]
	if twin := store.NetworksIn(dc).Named(external.Name); twin != nil && twin != n {
		return
	}
	if n == nil {
		n = store.Networks.Add(model.NewNetwork("", external.Name, dc))
		n.ExternalID, n.Physical = external.ID, store.NetworksIn(dc).Named(external.Physical)
		AddPublicProfile(store, store.NewVNICProfile("", n.Name, n))
	}
	n.Name, n.MTU = external.Name, external.MTU
	for _, cl := range store.ClustersOf(n.DataCenter) {
		// A physically linked network goes to OVS clusters only, and there is none.
		if cl.Attached(n) == nil && external.Physical == "" {
			cl.Networks = append(cl.Networks, cl.NewNetwork(n, false))
		}
	}
}
