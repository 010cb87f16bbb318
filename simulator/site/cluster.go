package site

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

var clusterFields = rest.Searchable(search.Fields[*model.Cluster]{
	"datacenter":      rest.One(func(c *model.Cluster) string { return c.DataCenter.Name }),
	"datacenter.name": rest.One(func(c *model.Cluster) string { return c.DataCenter.Name }),
})
