package qos

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	DataCenterID, Type schema.String
}

// DataSource is data "zvirt_qos".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_qos", Noun: "QoS", Validate: facts.Validate,
	Schema: schema.Declare("Finds one QoS.", func(f *facts) schema.Fields {
		return append(f.Attributes("QoS"),
			schema.Attr(&f.DataCenterID, "datacenter_id", "Its data center. If set, narrows the lookup.", schema.Inherited, schema.UUID),
			schema.Attr(&f.Type, "type", "Its type. If set, narrows the lookup.", schema.Inherited, schema.OneOf(types...)))
	}),
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		all, err := e.QoSs.List(ctx)
		all = lookup.Where(all, func(q site.QoS) bool {
			return lookup.Passes(config.DataCenterID, dataCenterOf(q)) && lookup.Passes(config.Type, client.Value(q.Type))
		})
		q, err := lookup.Find(config.Query("QoS", "Set datacenter_id or type."), all, err, candidate)
		return facts{lookup.KeyOf(q.ID, client.Value(q.Name)), schema.Known(dataCenterOf(q)), schema.FromPtr(q.Type)}, err
	},
}
