package vm

import (
	"context"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type plural struct {
	Filter
	lookup.Found[Facts]
}

// Plural is data "zvirt_vms".
var Plural = &lifecycle.DataSource[plural, engine]{
	Name: "zvirt_vms", Noun: "VMs",
	Schema: schema.Declare("Lists VMs, but not those in the recycle bin.", func(p *plural) schema.Fields {
		return append(p.attributes(), p.Results("vms", "name", func(f *Facts) (*lookup.Key, schema.Fields) {
			return &f.Key, append(f.attributes(), schema.Attr(&f.ClusterID, "cluster_id", "The cluster.", schema.Computed))
		})...)
	}),
	Read: func(ctx context.Context, e engine, config plural) (plural, error) {
		vms, err := config.find(ctx, e)
		return plural{Found: lookup.FoundOf(vms, func(vm compute.VM) Facts { return factsOf(&vm) })}, err
	},
}
