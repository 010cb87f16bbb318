// Package bin is data "zvirt_recycle_bin", and the action that deletes from it. Package recycle puts objects there.
package bin

import (
	"context"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	VMs         compute.VMs
	Templates   compute.Templates
	Disks       storage.Disks
	Attachments storage.Attachments
	Mover       attachment.Mover
}

// The values of type.
const ofVM, ofDisk = "vm", "disk"

type item struct {
	lookup.Key
	Type, FormerName, RecycledAt schema.String
}

func (i *item) attributes() (*lookup.Key, schema.Fields) {
	return &i.Key, schema.Fields{
		schema.Attr(&i.Type, "type", "`vm` or `disk`.", schema.Computed),
		schema.Attr(&i.FormerName, "former_name", "The first 26 characters of what it was called. "+
			"For a disk of a VM's `disk` map that is the key, a dot and the VM's id.", schema.Computed),
		schema.Attr(&i.RecycledAt, "recycled_at", "When it went into the bin, in RFC 3339 form.", schema.Computed),
	}
}

func itemOf(kind, id, name string) item {
	former, recycled := recycle.Origin(name)
	return item{lookup.KeyOf(id, name), schema.Known(kind), schema.Known(former), schema.Known(recycled.Format(time.RFC3339))}
}

// contents lists what this user can see in the bin.
func contents(ctx context.Context, e engine) (items []item, err error) {
	vms, err := e.VMs.Containing(ctx, recycle.Mark)
	if err != nil {
		return nil, err
	}
	for _, vm := range vms {
		items = append(items, itemOf(ofVM, vm.ID, client.Value(vm.Name)))
	}
	disks, err := e.Disks.Containing(ctx, recycle.Mark)
	for _, disk := range disks {
		items = append(items, itemOf(ofDisk, disk.ID, client.Value(disk.Alias)))
	}
	return slices.DeleteFunc(items, func(i item) bool { return !recycle.Holds(i.Name.Get()) }), err
}

type listing struct {
	NamePattern, OlderThan schema.String
	lookup.Found[item]
}

// DataSource is data "zvirt_recycle_bin".
var DataSource = &lifecycle.DataSource[listing, engine]{
	Name: "zvirt_recycle_bin", Noun: "recycle bin",
	Schema: schema.Declare("Lists the VMs and disks in the recycle bin, those of other manifests too. "+
		"The action `zvirt_recycle_bin_purge` deletes them.", func(l *listing) schema.Fields {
		return append(l.Results("items", "name", (*item).attributes), lookup.NamePattern(&l.NamePattern),
			schema.Attr(&l.OlderThan, "older_than", "Only what has been there for longer, such as `720h` for 30 days.", schema.Duration))
	}),
	Read: func(ctx context.Context, e engine, config listing) (listing, error) {
		items, err := contents(ctx, e)
		items = slices.DeleteFunc(items, func(i item) bool {
			_, recycled := recycle.Origin(i.Name.Get())
			isRecent := config.OlderThan.IsKnown() && time.Since(recycled) < schema.DurationOf(config.OlderThan, 0)
			return isRecent || !lookup.MatchesPattern(config.NamePattern, i.Name.Get())
		})
		return listing{Found: lookup.FoundOf(items, func(i item) item { return i })}, err
	},
}
