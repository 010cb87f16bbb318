package provision

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
)

// AddManagementNetwork gives a new data center its first network. Ids that are "" are made up.
func AddManagementNetwork(store *model.Store, dc *model.DataCenter, id, profileID string) {
	n := store.Networks.Add(model.NewNetwork(id, "ovirtmgmt", dc))
	n.Management = true
	network.AddPublicProfile(store, store.NewVNICProfile(profileID, n.Name, n))
}

func addDataCenter(c *rest.Call) error {
	if err := cmp.Or(c.Require("DataCenter", "name", "local"), c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	wanted, err := mergeDataCenter(c, &model.DataCenter{QuotaMode: "disabled", Level: model.NewestLevel})
	if err != nil {
		return err
	}
	dc := c.AddDataCenter("", wanted.Name, "")
	dc.Description, dc.Comment, dc.Level, dc.Local, dc.QuotaMode = wanted.Description, wanted.Comment, wanted.Level, wanted.Local,
		wanted.QuotaMode
	AddManagementNetwork(c.Store, dc, "", "")
	return c.Created(dc.Render(c.Caller))
}

func mergeDataCenter(c *rest.Call, old *model.DataCenter) (model.DataCenter, error) {
	dc := *old
	err := rest.Merge(c.Body, &dc)
	other := c.DataCenters.Named(dc.Name)
	return dc, cmp.Or(err,
		fault.When(other != nil && other != old, fault.Conflict("~ The Data Center name is already in use.")),
		fault.When(dc.IsBelow(old.Level) && len(c.DomainsOf(old)) > 0, fault.Invalid("Cannot decrease data center compatibility version.")),
		fault.When(slices.ContainsFunc(c.ClustersOf(old), func(cl *model.Cluster) bool { return cl.IsBelow(dc.Level) }),
			fault.Invalid("Cannot update Data Center compatibility version to a value that is greater than its cluster's version.")))
}

// removeDataCenter takes its VMs and networks along. Its clusters stay, and its domains keep their data.
func removeDataCenter(c *rest.Call, dc *model.DataCenter) error {
	if c.StatusOf(dc) == "up" {
		return fault.Conflict("Cannot remove an active Data Center.")
	}
	for _, d := range c.DomainsOf(dc) {
		unregister(c, d)
	}
	for _, v := range c.VMs.Where(func(v *model.VM) bool { return v.Cluster.DataCenter == dc }) {
		compute.Forget(c, v)
	}
	for _, n := range c.NetworksIn(dc) {
		network.Forget(c.Store, n)
	}
	for _, q := range c.Quotas.Where(func(q *model.Quota) bool { return q.DataCenter == dc }) {
		delete(c.Quotas, q.ID)
		delete(c.Grants, q.ID)
	}
	for _, q := range c.QoSsOf(dc) {
		delete(c.QoSs, q.ID)
	}
	delete(c.DataCenters, dc.ID)
	delete(c.Grants, dc.ID)
	return c.Complete()
}
