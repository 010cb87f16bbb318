package inventory

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type cluster struct {
	resources.Key
	DataCenterID, Description, Architecture, Version schema.String
}

// Cluster is data "zvirt_cluster".
var Cluster resources.Source = &resources.DataSource[cluster]{
	Name: "zvirt_cluster", Noun: "cluster", Validate: cluster.Validate,
	Schema: schema.Declare("Finds a cluster.", func(m *cluster) []*schema.Attribute {
		return append(m.Attributes("cluster"), dataCenterAttribute(&m.DataCenterID),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.Architecture, "architecture", "The CPU architecture, such as `x86_64`.", schema.Computed),
			schema.Attr(&m.Version, "version", "The compatibility level, such as `4.7`.", schema.Computed))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config cluster) (cluster, error) {
		places, err := readPlaces(ctx, engine)
		if err != nil {
			return config, err
		}
		all, err := engine.Clusters(ctx)
		if err != nil {
			return config, err
		}
		c, err := resources.Find(config.Lookup("cluster", "Set datacenter_id."),
			where(all, func(c client.Cluster) bool { return resources.Passes(config.DataCenterID, c.DataCenter.ID) }),
			func(c client.Cluster) resources.Candidate {
				return resources.Candidate{ID: c.ID, Name: c.Name, Where: places.in(c.DataCenter.ID)}
			})
		return cluster{resources.KeyOf(c.ID, c.Name), schema.NonZero(c.DataCenter.ID), schema.Known(c.Description),
			schema.NonZero(c.Architecture), schema.Known(fmt.Sprintf("%d.%d", c.Major, c.Minor))}, err
	},
}
