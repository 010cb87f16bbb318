package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	Alias, StorageDomainID              schema.String
	Size                                schema.Int
	Format, Backup, ContentType, Status schema.String
	Sparse, Shareable                   schema.Bool
}

func (f *facts) attributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&f.Size, "size", "The size in bytes.", schema.Computed),
		schema.Attr(&f.Format, "format", "`cow` or `raw`.", schema.Computed),
		schema.Attr(&f.Sparse, "sparse", "Whether space is allocated on demand.", schema.Computed),
		schema.Attr(&f.Backup, "backup", "`none` or `incremental`.", schema.Computed),
		schema.Attr(&f.Shareable, "shareable", "Whether several VMs can attach the disk.", schema.Computed),
		schema.Attr(&f.ContentType, "content_type", "`data`, `iso`, or one of the engine's own kinds.", schema.Computed),
		schema.Attr(&f.Status, "status", "`ok`, `locked` or `illegal`.", schema.Computed),
	}
}

func factsOf(disk storage.Disk) facts {
	m := fromEngine(&disk)
	return facts{
		Key: lookup.KeyOf(disk.ID, m.Alias.Get()), Alias: m.Alias, StorageDomainID: m.StorageDomainID, Size: m.Size, Format: m.Format,
		Backup: m.Backup, ContentType: schema.FromPtr(disk.ContentType), Status: m.Status, Sparse: m.Sparse, Shareable: m.Shareable,
	}
}

// key takes alias as another word for name.
func (f facts) key() lookup.Key {
	if f.Name.IsNull() {
		f.Name = f.Alias
	}
	return f.Key
}

// DataSource is data "zvirt_disk".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_disk", Noun: "disk",
	Schema: schema.Declare("Finds a disk or an ISO image.", func(f *facts) schema.Fields {
		return slices.Concat(f.Attributes("disk"), f.attributes(), schema.Fields{
			schema.Attr(&f.Alias, "alias", "The same as `name`.", schema.Inherited),
			schema.Attr(&f.StorageDomainID, "storage_domain_id", "The storage domain. Narrows the lookup if set.",
				schema.Inherited, schema.UUID),
		})
	}),
	Validate: func(config facts, d *schema.Diagnostics) {
		if config.key().Validate(d); config.Name.IsKnown() && config.Alias.IsKnown() {
			d.Errorf(attr.Alias, "Give either name or alias", "They mean the same, so only one may be set.")
		}
	},
	Read: func(ctx context.Context, e engine, config facts) (facts, error) {
		disks, err := lookup.ByKey(ctx, config.key(), e.Disks.Get, e.Disks.Named)
		disks = slices.DeleteFunc(disks, func(disk storage.Disk) bool {
			return config.StorageDomainID.IsKnown() && !disk.IsOn(config.StorageDomainID.Get())
		})
		disk, err := lookup.Find(config.key().Query("disk", "Give its id, or set storage_domain_id."), disks, err, Candidate)
		return factsOf(disk), err
	},
}

// Filter chooses among disks.
type Filter struct{ NamePattern, StorageDomainID schema.String }

func (f *Filter) attributes() schema.Fields {
	return schema.Fields{
		lookup.NamePattern(&f.NamePattern),
		schema.Attr(&f.StorageDomainID, "storage_domain_id", "Only disks on this storage domain.", schema.UUID),
	}
}

func (f Filter) passes(disk storage.Disk) bool {
	return lookup.MatchesPattern(f.NamePattern, client.Value(disk.Alias)) && !recycle.Holds(client.Value(disk.Alias)) &&
		(!f.StorageDomainID.IsKnown() || disk.IsOn(f.StorageDomainID.Get()))
}

type plural struct {
	Filter
	ContentType schema.String
	lookup.Found[facts]
}

var usersContent = []string{"data", "iso"}

// Plural is data "zvirt_disks".
var Plural = &lifecycle.DataSource[plural, engine]{
	Name: "zvirt_disks", Noun: "disks",
	Schema: schema.Declare("Lists disks and ISO images, those of VMs and templates included, "+
		"but not the engine's own or those in the recycle bin.", func(p *plural) schema.Fields {
		filters := append(p.attributes(), schema.Attr(&p.ContentType, "content_type", "Only disks with this content.",
			schema.OneOf(usersContent...)))
		return append(filters, p.Results("disks", "alias and id", func(f *facts) (*lookup.Key, schema.Fields) {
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
