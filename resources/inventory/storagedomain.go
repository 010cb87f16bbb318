package inventory

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type storageDomain struct {
	resources.Key
	DataCenterID, Type, StorageType schema.String
	Available, Used                 schema.Int
}

func (m *storageDomain) facts() []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.Type, "type", "What it holds: `data`, `iso`, `export` or `image`.", schema.Computed),
		schema.Attr(&m.StorageType, "storage_type", "What it is made of, such as `nfs`, `iscsi` or `fcp`.", schema.Computed),
		schema.Attr(&m.Available, "available", "The free space in bytes.", schema.Computed),
		schema.Attr(&m.Used, "used", "The used space in bytes.", schema.Computed),
	}
}

func storageDomainOf(d client.StorageDomain) storageDomain {
	m := storageDomain{Key: resources.KeyOf(d.ID, d.Name), Type: schema.Known(d.Type), StorageType: schema.Known(d.StorageType),
		Available: schema.Known(d.Available), Used: schema.Known(d.Used)}
	if len(d.DataCenters) > 0 {
		m.DataCenterID = schema.Known(d.DataCenters[0].ID)
	}
	return m
}

func isIn(d client.StorageDomain, dataCenter schema.String) bool {
	return !dataCenter.IsKnown() || slices.Contains(d.DataCenters, client.Ref{ID: dataCenter.Get()})
}

// StorageDomain is data "zvirt_storage_domain".
var StorageDomain resources.Source = &resources.DataSource[storageDomain]{
	Name: "zvirt_storage_domain", Noun: "storage domain", Validate: storageDomain.Validate,
	Schema: schema.Declare("Finds a storage domain.", func(m *storageDomain) []*schema.Attribute {
		return append(slices.Concat(m.Attributes("storage domain"), m.facts()), dataCenterAttribute(&m.DataCenterID))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config storageDomain) (storageDomain, error) {
		all, err := engine.StorageDomains(ctx)
		if err != nil {
			return config, err
		}
		d, err := resources.Find(config.Lookup("storage domain", "Set datacenter_id."),
			where(all, func(d client.StorageDomain) bool { return isIn(d, config.DataCenterID) }),
			func(d client.StorageDomain) resources.Candidate { return resources.Candidate{ID: d.ID, Name: d.Name} })
		return storageDomainOf(d), err
	},
}
