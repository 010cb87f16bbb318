package vm

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type plural struct {
	Filter
	resources.Found[Facts]
}

// Plural is data "zvirt_vms".
var Plural resources.Source = &resources.DataSource[plural]{
	Name: "zvirt_vms", Noun: "VMs",
	Schema: schema.Declare("Lists VMs, but not those in the recycle bin.", func(p *plural) []*schema.Attribute {
		return append(p.attributes(), p.Results("vms", "name", func(f *Facts) (*resources.Key, []*schema.Attribute) {
			return &f.Key, append(f.attributes(), schema.Attr(&f.ClusterID, "cluster_id", "The cluster.", schema.Computed))
		})...)
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config plural) (plural, error) {
		vms, err := config.find(ctx, engine)
		return plural{Found: resources.FoundOf(vms, func(vm client.VM) Facts { return factsOf(&vm) })}, err
	},
}
