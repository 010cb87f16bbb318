package inventory

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func inDataCenter(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "datacenter_id", "Only those of this data center.", schema.UUID)
}

type hosts struct {
	NamePattern, DataCenterID, ClusterID, Status schema.String
	resources.Found[host]
}

// Hosts is data "zvirt_hosts".
var Hosts resources.Source = &resources.DataSource[hosts]{
	Name: "zvirt_hosts", Noun: "hosts",
	Schema: schema.Declare("Lists hosts.", func(m *hosts) []*schema.Attribute {
		return append(m.Results("hosts", "name", func(h *host) (*resources.Key, []*schema.Attribute) {
			return &h.Key, append(h.facts(), schema.Attr(&h.ClusterID, "cluster_id", "The cluster.", schema.Computed))
		}), resources.NamePattern(&m.NamePattern), inDataCenter(&m.DataCenterID),
			schema.Attr(&m.ClusterID, "cluster_id", "Only hosts of this cluster.", schema.UUID),
			schema.Attr(&m.Status, "status", "Only hosts in this status.", schema.OneOf(
				"up", "down", "maintenance", "preparing_for_maintenance", "non_operational", "non_responsive", "connecting", "error", "initializing",
				"install_failed", "installing", "installing_os", "kdumping", "pending_approval", "reboot", "unassigned")))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config hosts) (hosts, error) {
		dataCenterOf, err := engine.DataCenterOfClusters(ctx)
		if err != nil {
			return config, err
		}
		all, err := engine.Hosts(ctx)
		return hosts{Found: resources.FoundOf(where(all, func(h client.Host) bool {
			return resources.MatchesPattern(config.NamePattern, h.Name) && resources.Passes(config.Status, h.Status) &&
				resources.Passes(config.ClusterID, h.Cluster.ID) && resources.Passes(config.DataCenterID, dataCenterOf[h.Cluster.ID])
		}), hostOf)}, err
	},
}

type storageDomains struct {
	NamePattern, DataCenterID, Type, StorageType schema.String
	resources.Found[storageDomain]
}

// StorageDomains is data "zvirt_storage_domains".
var StorageDomains resources.Source = &resources.DataSource[storageDomains]{
	Name: "zvirt_storage_domains", Noun: "storage domains",
	Schema: schema.Declare("Lists storage domains.", func(m *storageDomains) []*schema.Attribute {
		return append(m.Results("storage_domains", "name", func(d *storageDomain) (*resources.Key, []*schema.Attribute) {
			return &d.Key, append(d.facts(), schema.Attr(&d.DataCenterID, "datacenter_id", "The data center.", schema.Computed))
		}), resources.NamePattern(&m.NamePattern), inDataCenter(&m.DataCenterID),
			schema.Attr(&m.Type, "type", "Only domains that hold this.", schema.OneOf("data", "iso", "export", "image", "volume", "managed_block_storage")),
			schema.Attr(&m.StorageType, "storage_type", "Only domains made of this.",
				schema.OneOf("nfs", "iscsi", "fcp", "localfs", "posixfs", "glusterfs", "glance", "cinder", "managed_block_storage")))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config storageDomains) (storageDomains, error) {
		all, err := engine.StorageDomains(ctx)
		return storageDomains{Found: resources.FoundOf(where(all, func(d client.StorageDomain) bool {
			return resources.MatchesPattern(config.NamePattern, d.Name) && isIn(d, config.DataCenterID) &&
				resources.Passes(config.Type, d.Type) && resources.Passes(config.StorageType, d.StorageType)
		}), storageDomainOf)}, err
	},
}

type templates struct {
	NamePattern, DataCenterID, ClusterID schema.String
	resources.Found[template]
}

// Templates is data "zvirt_templates".
var Templates resources.Source = &resources.DataSource[templates]{
	Name: "zvirt_templates", Noun: "templates",
	Schema: schema.Declare("Lists every version of the templates. Blank belongs to every data center.", func(m *templates) []*schema.Attribute {
		return append(m.Results("templates", "name and version", func(t *template) (*resources.Key, []*schema.Attribute) {
			return &t.Key, append(t.facts(),
				schema.Attr(&t.DataCenterID, "datacenter_id", "The data center.", schema.Computed),
				schema.Attr(&t.ClusterID, "cluster_id", "The cluster.", schema.Computed),
				schema.Attr(&t.VersionNumber, "version_number", "The version, counted from 1.", schema.Computed),
				schema.Attr(&t.VersionName, "version_name", "The version's name.", schema.Computed))
		}), resources.NamePattern(&m.NamePattern), inDataCenter(&m.DataCenterID),
			schema.Attr(&m.ClusterID, "cluster_id", "Only templates that this cluster can use.", schema.UUID))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config templates) (templates, error) {
		places, err := readPlaces(ctx, engine)
		if err != nil {
			return config, err
		}
		all, err := engine.Templates(ctx)
		wanted := where(all, func(t client.Template) bool {
			return resources.MatchesPattern(config.NamePattern, client.Value(t.Name)) &&
				(t.Cluster == nil || places.passes(config.DataCenterID, config.ClusterID, places.dataCenterOf[t.Cluster.ID]))
		})
		return templates{Found: resources.FoundOf(wanted, func(t client.Template) template { return templateOf(t, places) },
			func(a, b template) int { return cmp.Compare(a.VersionNumber.Get(), b.VersionNumber.Get()) })}, err
	},
}
