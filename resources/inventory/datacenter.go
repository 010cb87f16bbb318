package inventory

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type dataCenter struct {
	resources.Key
	Description, Status, QuotaMode schema.String
	Local                          schema.Bool
}

// DataCenter is data "zvirt_datacenter".
var DataCenter resources.Source = &resources.DataSource[dataCenter]{
	Name: "zvirt_datacenter", Noun: "data center", Validate: dataCenter.Validate,
	Schema: schema.Declare("Finds a data center.", func(m *dataCenter) []*schema.Attribute {
		return append(m.Attributes("data center"),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.Status, "status", "The status, such as `up`.", schema.Computed),
			schema.Attr(&m.QuotaMode, "quota_mode", "`disabled`, `audit` or `enabled`.", schema.Computed),
			schema.Attr(&m.Local, "local", "Whether it uses one host's local storage.", schema.Computed))
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config dataCenter) (dataCenter, error) {
		all, err := engine.DataCenters(ctx)
		if err != nil {
			return config, err
		}
		dc, err := resources.Find(config.Lookup("data center", "Give its id."), all, func(dc client.DataCenter) resources.Candidate {
			return resources.Candidate{ID: dc.ID, Name: dc.Name}
		})
		return dataCenter{resources.KeyOf(dc.ID, dc.Name), schema.Known(dc.Description), schema.Known(dc.Status), schema.Known(dc.QuotaMode), schema.Known(dc.Local)}, err
	},
}
