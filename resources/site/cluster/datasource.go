package cluster

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	DataCenterID, Description, Architecture, Version schema.String
}

// DataSource is data "zvirt_cluster".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_cluster", Noun: "cluster", Validate: facts.Validate,
	Schema: schema.Declare("Finds a cluster.", func(m *facts) schema.Fields {
		return append(m.Attributes("cluster"), datacenter.Scope(&m.DataCenterID),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.Architecture, "architecture", "The CPU architecture, such as `x86_64`.", schema.Computed),
			schema.Attr(&m.Version, "version", "The compatibility level, such as `4.7`.", schema.Computed))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		places, err := datacenter.ReadPlaces(ctx, e.DataCenters)
		if err != nil {
			return config, err
		}
		all, err := e.Clusters.List(ctx)
		all = lookup.Where(all, func(c site.Cluster) bool { return lookup.Passes(config.DataCenterID, c.DataCenter.ID) })
		c, err := lookup.Find(config.Query("cluster", "Set datacenter_id."), all, err, func(c site.Cluster) lookup.Candidate {
			return lookup.Candidate{ID: c.ID, Name: c.Name, Where: places.In(c.DataCenter.ID)}
		})
		return facts{
			lookup.KeyOf(c.ID, c.Name), schema.NonZero(c.DataCenter.ID), schema.Known(c.Description),
			schema.NonZero(c.Architecture), schema.Known(fmt.Sprintf("%d.%d", c.Major, c.Minor)),
		}, err
	},
}
