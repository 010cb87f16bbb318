package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type plural struct {
	Filter
	ContentType schema.String
	resources.Found[Facts]
}

var usersContent = []string{"data", "iso"}

// Plural is data "zvirt_disks".
var Plural resources.Source = &resources.DataSource[plural]{
	Name: "zvirt_disks", Noun: "disks",
	Schema: schema.Declare("Lists disks and ISO images, those of VMs and templates included, but not the engine's own or those in the recycle bin.", func(p *plural) []*schema.Attribute {
		filters := append(p.attributes(), schema.Attr(&p.ContentType, "content_type", "Only disks with this content.", schema.OneOf(usersContent...)))
		return append(filters, p.Results("disks", "alias and id", func(f *Facts) (*resources.Key, []*schema.Attribute) {
			return &f.Key, append(f.attributes(),
				schema.Attr(&f.Alias, "alias", "The same as `name`.", schema.Computed),
				schema.Attr(&f.StorageDomainID, "storage_domain_id", "The storage domain.", schema.Computed))
		})...)
	}),
	Read: func(ctx context.Context, engine *resources.Engine, config plural) (plural, error) {
		disks, err := engine.Disks(ctx)
		return plural{Found: resources.FoundOf(slices.DeleteFunc(disks, func(disk client.Disk) bool {
			content := schema.FromPtr(disk.ContentType).Or("data")
			return !config.passes(disk) || !slices.Contains(usersContent, content) || !resources.Passes(config.ContentType, content)
		}), factsOf)}, err
	},
}
