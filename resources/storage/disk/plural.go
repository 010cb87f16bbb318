package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type plural struct {
	Filter
	ContentType schema.String
	lookup.Found[Facts]
}

var usersContent = []string{"data", "iso"}

// Plural is data "zvirt_disks".
var Plural = &lifecycle.DataSource[plural, engine]{
	Name: "zvirt_disks", Noun: "disks",
	Schema: schema.Declare("Lists disks and ISO images, those of VMs and templates included, "+
		"but not the engine's own or those in the recycle bin.", func(p *plural) schema.Fields {
		filters := append(p.attributes(), schema.Attr(&p.ContentType, "content_type", "Only disks with this content.",
			schema.OneOf(usersContent...)))
		return append(filters, p.Results("disks", "alias and id", func(f *Facts) (*lookup.Key, schema.Fields) {
			return &f.Key, append(f.attributes(),
				schema.Attr(&f.Alias, "alias", "The same as `name`.", schema.Computed),
				schema.Attr(&f.StorageDomainID, "storage_domain_id", "The storage domain.", schema.Computed))
		})...)
	}),
	Read: func(ctx context.Context, e engine, config plural) (plural, error) {
		disks, err := e.Disks.List(ctx)
		return plural{Found: lookup.FoundOf(slices.DeleteFunc(disks, func(disk storage.Disk) bool {
			content := schema.FromPtr(disk.ContentType).Or("data")
			return !config.passes(disk) || !slices.Contains(usersContent, content) || !lookup.Passes(config.ContentType, content)
		}), factsOf)}, err
	},
}
