package datacenter

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	Description, Status, QuotaMode schema.String
	Local                          schema.Bool
}

// DataSource is data "zvirt_datacenter".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_datacenter", Noun: "data center", Validate: facts.Validate,
	Schema: schema.Declare("Finds a data center.", func(m *facts) schema.Fields {
		return append(m.Attributes("data center"),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.Status, "status", "The status, such as `up`.", schema.Computed),
			schema.Attr(&m.QuotaMode, "quota_mode", "`disabled`, `audit` or `enabled`.", schema.Computed),
			schema.Attr(&m.Local, "local", "Whether it uses one host's local storage.", schema.Computed))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		all, err := e.DataCenters.List(ctx)
		dc, err := lookup.Find(config.Query("data center", "Give its id."), all, err, candidate)
		return facts{
			lookup.KeyOf(dc.ID, dc.Name), schema.Known(dc.Description), schema.Known(dc.Status),
			schema.Known(dc.QuotaMode), schema.Known(dc.Local),
		}, err
	},
}
