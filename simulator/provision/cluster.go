package provision

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

var cpuTypes = regexp.MustCompile(`^((Secure )?Intel (Nehalem|Westmere|SandyBridge|IvyBridge|Haswell|Broadwell|` +
	`Skylake Client|Skylake Server|Cascadelake Server|Icelake Server) Family|(Secure )?AMD EPYC|AMD Opteron G[45])?$`)

func listSchedulingPolicies(c *rest.Call) error {
	return rest.ShowEach(c, "scheduling_policies", slices.Sorted(maps.Keys(model.SchedulingPolicies)), func(id string) *wire.Element {
		return wire.New("scheduling_policy").Set("@id", id).Set("name", model.SchedulingPolicies[id])
	})
}

func addCluster(c *rest.Call) error {
	dc, err := c.DataCenters.Referenced(c.Body.Find("data_center"))
	if err := cmp.Or(c.Require("Cluster", "name", "data_center.id|name"), err, c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	cl, err := mergeCluster(c, c.NewCluster(c.Body.ID, "", dc))
	if err != nil {
		return err
	}
	return c.Created(c.AddCluster(&cl, "").Render(c.Caller))
}

// mergeCluster ignores a policy or a pool that is given by name.
func mergeCluster(c *rest.Call, old *model.Cluster) (model.Cluster, error) {
	cl := *old
	if c.Body.Has("fencing_policy") {
		cl.FencingPolicy = model.DefaultFencing
	}
	if c.Body.Has("memory_policy") {
		cl.HugePages = true
	}
	err := rest.Merge(c.Body, &cl)
	if id := c.Body.Get("mac_pool/@id"); id != "" {
		cl.MACPool = c.MACPools[id]
	}
	if cl.BandwidthMethod != "custom" {
		cl.Bandwidth = 0
	}
	if cl.CPUType != "" {
		cl.FillIn()
	}
	other := c.Clusters.Named(cl.Name)
	return cl, cmp.Or(err,
		fault.When(other != nil && other != old, fault.Conflict("~ Cluster name is already in use.")),
		fault.When(!cpuTypes.MatchString(cl.CPUType), fault.Invalid("~ The chosen CPU is not supported.")),
		fault.When(cl.MACPool == nil, fault.Invalid("~ Mac Pool does not exist.")),
		fault.When(cl.OverCommit > 100 && !cl.KSM && !cl.Ballooning,
			fault.Conflict("KSM or ballooning must be enabled to allow memory optimization.")))
}

func updateCluster(c *rest.Call, old *model.Cluster) error {
	cl, err := mergeCluster(c, old)
	if err := cmp.Or(err,
		fault.When(cmp.Or(c.Body.Get("data_center/@id"), old.DataCenter.ID) != old.DataCenter.ID,
			fault.Conflict("Cannot change Data Center association when editing a Cluster.")),
		fault.When(cl.IsBelow(old.Level) && len(c.HostsOf(old)) > 0,
			fault.Invalid("Cluster compatibility version can't be decreased if there are hosts in the Cluster.")),
	); err != nil {
		return err
	}
	for _, v := range c.VMs.Where(func(v *model.VM) bool { return v.Cluster == old && v.Run.Host != nil }) {
		if v.Next == nil && (cl.Level != old.Level || cl.CPUType != old.CPUType) {
			v.Next = new(v.Config)
		}
	}
	*old = cl
	return rest.Show(c, old)
}

func removeCluster(c *rest.Call, cl *model.Cluster) error {
	if err := cmp.Or(
		fault.When(len(c.HostsOf(cl)) > 0, fault.Conflict("~ Cluster contains one or more Hosts")),
		fault.When(len(c.VMs.Where(func(v *model.VM) bool { return v.Cluster == cl })) > 0,
			fault.Conflict("~ One or more VMs are still assigned to the Cluster")),
	); err != nil {
		return err
	}
	for _, p := range c.CPUProfilesOf(cl) {
		delete(c.CPUProfiles, p.ID)
	}
	delete(c.Clusters, cl.ID)
	delete(c.Grants, cl.ID)
	return c.Complete()
}
