package site

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

var clusterFields = rest.Searchable(search.Fields[*model.Cluster]{
	"datacenter":      rest.One(func(c *model.Cluster) string { return c.DataCenter.Name }),
	"datacenter.name": rest.One(func(c *model.Cluster) string { return c.DataCenter.Name }),
})

func showCPUProfile(c *rest.Call) error {
	owner := pick.First(c.Clusters.All(), func(cl *model.Cluster) bool { return cl.CPUProfile.ID == c.IDs[0] })
	if owner == nil {
		return fault.ErrNotFound
	}
	return c.OK(owner.CPUProfile.Element("cpu_profile").Remove("comment").Add(owner.Ref("cluster")))
}
