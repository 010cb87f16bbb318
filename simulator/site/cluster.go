package site

import (
	"cmp"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

var clusterFields = rest.Searchable(search.Fields[*model.Cluster]{
	"datacenter":      rest.One(func(c *model.Cluster) string { return c.DataCenter.Name }),
	"datacenter.name": rest.One(func(c *model.Cluster) string { return c.DataCenter.Name }),
})

func addCPUProfile(c *rest.Call) error {
	cl, err := c.Clusters.Referenced(c.Body.Find("cluster"))
	if err := cmp.Or(c.Require("CpuProfile", "name", "cluster.id"), err, c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	p := &model.CPUProfile{Object: model.NewObject("cpuprofiles", "", c.Body.Get("name")), Cluster: cl}
	return c.Created(c.CPUProfiles.Add(p).Render(c.Caller))
}

func removeCPUProfile(c *rest.Call, p *model.CPUProfile) error {
	if users := c.VMs.Where(func(v *model.VM) bool { return v.Config.CPUProfileID == p.ID }); users != nil {
		return fault.Invalid("~ Several virtual machines (%d) are using this Profile.", len(users))
	}
	delete(c.CPUProfiles, p.ID)
	return c.Complete()
}
