package host

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	ClusterID, Address, Status schema.String
	Memory, CPUs               schema.Int
}

func (m *facts) attributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Address, "address", "The address by which the engine reaches the host.", schema.Computed),
		schema.Attr(&m.Status, "status", "The status, such as `up` or `maintenance`.", schema.Computed),
		schema.Attr(&m.Memory, "memory", "The memory in bytes.", schema.Computed),
		schema.Attr(&m.CPUs, "cpus", "The number of hardware threads.", schema.Computed),
	}
}

func factsOf(h site.Host) facts {
	return facts{
		lookup.KeyOf(h.ID, h.Name), schema.NonZero(h.Cluster.ID), schema.Known(h.Address), schema.Known(h.Status),
		schema.Known(h.Memory), schema.Known(h.CPUs()),
	}
}

// DataSource is data "zvirt_host".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_host", Noun: "host", Validate: facts.Validate,
	Schema: schema.Declare("Finds a host.", func(m *facts) schema.Fields {
		return append(slices.Concat(m.Attributes("host"), m.attributes()),
			schema.Attr(&m.ClusterID, "cluster_id", "The cluster. Narrows the lookup if set.", schema.Inherited, schema.UUID))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		all, err := e.Hosts.List(ctx)
		all = lookup.Where(all, func(h site.Host) bool { return lookup.Passes(config.ClusterID, h.Cluster.ID) })
		h, err := lookup.Find(config.Query("host", "Set cluster_id."), all, err, Candidate)
		return factsOf(h), err
	},
}

type plural struct {
	NamePattern, DataCenterID, ClusterID, Status schema.String
	lookup.Found[facts]
}

// Plural is data "zvirt_hosts".
var Plural = &lifecycle.DataSource[plural, engine]{
	Name: "zvirt_hosts", Noun: "hosts",
	Schema: schema.Declare("Lists hosts.", func(m *plural) schema.Fields {
		return append(m.Results("hosts", "name", func(h *facts) (*lookup.Key, schema.Fields) {
			return &h.Key, append(h.attributes(), schema.Attr(&h.ClusterID, "cluster_id", "The cluster.", schema.Computed))
		}), lookup.NamePattern(&m.NamePattern), datacenter.Filter(&m.DataCenterID),
			schema.Attr(&m.ClusterID, "cluster_id", "Only hosts of this cluster.", schema.UUID),
			schema.Attr(&m.Status, "status", "Only hosts in this status.", schema.OneOf(
				"up", "down", "maintenance", "preparing_for_maintenance", "non_operational", "non_responsive", "connecting", "error",
				"initializing", "install_failed", "installing", "installing_os", "kdumping", "pending_approval", "reboot", "unassigned")))
	}),
	Read: func(ctx context.Context, e engine, config plural) (plural, error) {
		dataCenterOf, err := e.Clusters.DataCenterOf(ctx)
		if err != nil {
			return config, err
		}
		all, err := e.Hosts.List(ctx)
		return plural{Found: lookup.FoundOf(lookup.Where(all, func(h site.Host) bool {
			return lookup.MatchesPattern(config.NamePattern, h.Name) && lookup.Passes(config.Status, h.Status) &&
				lookup.Passes(config.ClusterID, h.Cluster.ID) && lookup.Passes(config.DataCenterID, dataCenterOf[h.Cluster.ID])
		}), factsOf)}, err
	},
}
