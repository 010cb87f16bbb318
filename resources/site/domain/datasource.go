package domain

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	DataCenterID, Type, StorageType schema.String
	Available, Used                 schema.Int
}

func (m *facts) attributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Type, "type", "What it holds: `data`, `iso`, `export` or `image`.", schema.Computed),
		schema.Attr(&m.StorageType, "storage_type", "What it is made of, such as `nfs`, `iscsi` or `fcp`.", schema.Computed),
		schema.Attr(&m.Available, "available", "The free space in bytes.", schema.Computed),
		schema.Attr(&m.Used, "used", "The used space in bytes.", schema.Computed),
	}
}

func factsOf(d site.StorageDomain) facts {
	m := facts{Key: lookup.KeyOf(d.ID, d.Name), Type: schema.Known(d.Type), StorageType: schema.Known(d.StorageType),
		Available: schema.Known(d.Available), Used: schema.Known(d.Used)}
	if len(d.DataCenters) > 0 {
		m.DataCenterID = schema.Known(d.DataCenters[0].ID)
	}
	return m
}

func isIn(d site.StorageDomain, dataCenter schema.String) bool {
	return !dataCenter.IsKnown() || slices.Contains(d.DataCenters, client.Ref{ID: dataCenter.Get()})
}

// DataSource is data "zvirt_storage_domain".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_storage_domain", Noun: "storage domain", Validate: facts.Validate,
	Schema: schema.Declare("Finds a storage domain.", func(m *facts) schema.Fields {
		return append(slices.Concat(m.Attributes("storage domain"), m.attributes()), datacenter.Scope(&m.DataCenterID))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		all, err := e.StorageDomains.List(ctx)
		all = lookup.Where(all, func(d site.StorageDomain) bool { return isIn(d, config.DataCenterID) })
		d, err := lookup.Find(config.Query("storage domain", "Set datacenter_id."), all, err, candidate)
		return factsOf(d), err
	},
}

type plural struct {
	NamePattern, DataCenterID, Type, StorageType schema.String
	lookup.Found[facts]
}

// Plural is data "zvirt_storage_domains".
var Plural = &lifecycle.DataSource[plural, engine]{
	Name: "zvirt_storage_domains", Noun: "storage domains",
	Schema: schema.Declare("Lists storage domains.", func(m *plural) schema.Fields {
		return append(m.Results("storage_domains", "name", func(d *facts) (*lookup.Key, schema.Fields) {
			return &d.Key, append(d.attributes(), schema.Attr(&d.DataCenterID, "datacenter_id", "The data center.", schema.Computed))
		}), lookup.NamePattern(&m.NamePattern), datacenter.Filter(&m.DataCenterID),
			schema.Attr(&m.Type, "type", "Only domains that hold this.",
				schema.OneOf("data", "iso", "export", "image", "volume", "managed_block_storage")),
			schema.Attr(&m.StorageType, "storage_type", "Only domains made of this.",
				schema.OneOf("nfs", "iscsi", "fcp", "localfs", "posixfs", "glusterfs", "glance", "cinder", "managed_block_storage")))
	}),
	Read: func(ctx context.Context, e engine, config plural) (plural, error) {
		all, err := e.StorageDomains.List(ctx)
		return plural{Found: lookup.FoundOf(lookup.Where(all, func(d site.StorageDomain) bool {
			return lookup.MatchesPattern(config.NamePattern, d.Name) && isIn(d, config.DataCenterID) &&
				lookup.Passes(config.Type, d.Type) && lookup.Passes(config.StorageType, d.StorageType)
		}), factsOf)}, err
	},
}
