package network

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
)

func networksOf(cl *model.Cluster) []*model.ClusterNetwork { return cl.Networks }

func mergeClusterNetwork(c *rest.Call, old *model.ClusterNetwork) (model.ClusterNetwork, error) {
	a := *old
	err := rest.Merge(c.Body, &a)
	a.Object, a.Roles = old.Object, pick.Without(a.Roles, "vm")
	return a, cmp.Or(err,
		fault.When(a.Required && a.Network.ExternalID != "", fault.Invalid("~ External network cannot be set as required in the cluster.")),
		fault.When(!a.Required && a.Network.Management,
			fault.Invalid("~ The management network '%s' must be required, "+
				"please change the network to be required and try again.", a.Network.Name)),
	)
}

// attachNetwork makes the network required unless it is told otherwise.
func attachNetwork(c *rest.Call, cl *model.Cluster) error {
	n, err := c.NetworksIn(cl.DataCenter).Referenced(c.Body)
	if err := cmp.Or(c.Require("Network", "id|name"), fault.When(err != nil, fault.ErrNotFound)); err != nil {
		return err
	}
	a, err := mergeClusterNetwork(c, cl.NewNetwork(n, true))
	if err := cmp.Or(
		fault.When(cl.Attached(n) != nil, fault.Conflict("Logical Network is already attached to Cluster.")),
		err,
	); err != nil {
		return err
	}
	if cl.Networks = append(cl.Networks, &a); c.AutoHostNetworks {
		site.PutOnHosts(c.Store, n)
	}
	shareRoles(cl, &a)
	c.ReviewNetworks(cl)
	return c.Created(a.Render(c.Caller))
}

func updateClusterNetwork(c *rest.Call, cl *model.Cluster, a *model.ClusterNetwork) error {
	merged, err := mergeClusterNetwork(c, a)
	if err != nil {
		return err
	}
	merged.Operational = merged.Operational && a.Required
	*a = merged
	shareRoles(cl, a)
	c.ReviewNetworks(cl)
	return rest.Show(c, a)
}

// shareRoles takes the roles of one network from all others. A role that none has goes to the management network.
func shareRoles(cl *model.Cluster, changed *model.ClusterNetwork) {
	var held []string
	for _, a := range cl.Networks {
		if a != changed {
			a.Roles = pick.All(a.Roles, func(role string) bool { return !slices.Contains(changed.Roles, role) })
		}
		held = append(held, a.Roles...)
	}
	for _, a := range pick.All(cl.Networks, func(a *model.ClusterNetwork) bool { return a.Network.Management }) {
		a.Roles = pick.All([]string{"display", "migration", "management", "default_route", "gluster"}, func(role string) bool {
			return slices.Contains(a.Roles, role) || role != "gluster" && !slices.Contains(held, role)
		})
	}
}

func detachNetwork(c *rest.Call, cl *model.Cluster, a *model.ClusterNetwork) error {
	if err := cmp.Or(errManagement(a.Network), checkUnused(c.Store, errNetworkUsed, cl, c.ProfilesOf(a.Network)...)); err != nil {
		return err
	}
	leaveCluster(c.Store, a.Network, cl)
	return c.Complete()
}

// leaveCluster leaves the network on the hosts, unmanaged, unless a label put it there.
func leaveCluster(store *model.Store, n *model.Network, cl *model.Cluster) {
	if left := cl.Attached(n); left != nil {
		left.Roles = nil
		shareRoles(cl, left)
		cl.Networks = pick.Without(cl.Networks, left)
	}
	for _, h := range store.HostsOf(cl) {
		a := h.AttachmentOf(n)
		if h.Networks = pick.Without(h.Networks, a); a != nil && !a.ByLabel {
			h.Unmanaged = append(h.Unmanaged, a)
		}
	}
}
