package inventory

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type host struct {
	resources.Key
	ClusterID, Address, Status schema.String
	Memory, CPUs               schema.Int
}

func (m *host) facts() []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.Address, "address", "The address by which the engine reaches the host.", schema.Computed),
		schema.Attr(&m.Status, "status", "The status, such as `up` or `maintenance`.", schema.Computed),
		schema.Attr(&m.Memory, "memory", "The memory in bytes.", schema.Computed),
		schema.Attr(&m.CPUs, "cpus", "The number of hardware threads.", schema.Computed),
	}
}

func hostOf(h client.Host) host {
	return host{resources.KeyOf(h.ID, h.Name), schema.NonZero(h.Cluster.ID), schema.Known(h.Address), schema.Known(h.Status), schema.Known(h.Memory), schema.Known(h.CPUs())}
}

// Host is data "zvirt_host".
var Host resources.Source = &resources.DataSource[host]{
	Name: "zvirt_host", Noun: "host", Validate: host.Validate,
	Schema: schema.Declare("Finds a host.", func(m *host) []*schema.Attribute {
		return append(slices.Concat(m.Attributes("host"), m.facts()),
			schema.Attr(&m.ClusterID, "cluster_id", "The cluster. Narrows the lookup if set.", schema.Inherited, schema.UUID))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config host) (host, error) {
		all, err := engine.Hosts(ctx)
		if err != nil {
			return config, err
		}
		h, err := resources.Find(config.Lookup("host", "Set cluster_id."),
			where(all, func(h client.Host) bool { return resources.Passes(config.ClusterID, h.Cluster.ID) }),
			func(h client.Host) resources.Candidate {
				return resources.Candidate{ID: h.ID, Name: h.Name, Where: "in cluster " + h.Cluster.ID}
			})
		return hostOf(h), err
	},
}
