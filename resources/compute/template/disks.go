package template

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// Disk is an entry of the disk map.
type Disk struct {
	Format    schema.String
	Sparse    schema.Bool
	DomainIDs schema.Set[string]
}

var diskSchema = schema.Declare("", func(d *Disk) schema.Fields {
	const asSource = " Without it, the copy is like the VM's disk. Removing the line keeps the value."
	fixed := schema.All(schema.Unmanaged, schema.Described(schema.Replace))
	return schema.Fields{
		schema.Attr(&d.Format, "format", "The image format."+asSource, schema.OneOf(disk.COW, disk.Raw), fixed),
		schema.Attr(&d.Sparse, "sparse", "Whether space is allocated on demand."+asSource, fixed),
		schema.Attr(&d.DomainIDs, "storage_domain_ids", "All data domains that have a copy. A thin VM's disk can be on any of them. "+
			"Removing the line leaves the copies.", schema.Unmanaged, schema.UUID),
	}
})

var diskAttr = diskSchema.Fields

func diskPath(alias string) schema.Path { return schema.At(attr.Disks).Key(alias) }

func diskOf(stored *storage.Disk) Disk {
	return Disk{schema.FromPtr(stored.Format), schema.FromPtr(stored.Sparse), mapping.IDs(client.Value(stored.Domains).Items)}
}

// observeDisks reports only the entries that the state has, and on import those of the disks with several copies.
func observeDisks(ctx context.Context, e engine, r *lifecycle.Read[model]) (schema.Map[Disk], error) {
	if len(r.Prior.Disks.Keys()) == 0 && r.Fill != schema.FillAll {
		return r.Prior.Disks, nil
	}
	attachments, err := e.Templates.CurrentDisks(ctx, r.Prior.ID.Get())
	if len(attachments) == 0 { // it is still being made, or this user is not shown them
		return r.Prior.Disks, lifecycle.While("reading its disks", err)
	}
	var entries schema.Map[Disk]
	for _, attached := range attachments {
		entry := diskOf(attached.Disk)
		_, isManaged := r.Prior.Disks.Items()[attached.Alias()]
		if isManaged || r.Fill == schema.FillAll && len(entry.DomainIDs.Items()) > 1 {
			entries = entries.With(attached.Alias(), entry)
		}
	}
	return entries, nil
}

// diskOverrides has each disk copied straight to its format, and to one of its domains.
func diskOverrides(planned model, vm *compute.VM) (overrides *client.Collection[storage.Attachment], err error) {
	for _, alias := range planned.Disks.Keys() {
		entry, matching := planned.Disks.Items()[alias], disk.Named(vm.Attachments.All(), alias)
		if len(matching) != 1 {
			return nil, lifecycle.Blame(diskPath(alias), errNoSuchDisk(alias, vm.Attachments.All()))
		}
		override := &storage.Disk{ID: matching[0].ID, Format: entry.Format.Ptr(), Sparse: entry.Sparse.Ptr()}
		if domains := entry.DomainIDs.Items(); len(domains) > 0 {
			override.Domains = storage.OnDomain(domains[0])
		}
		overrides = &client.Collection[storage.Attachment]{Items: append(overrides.All(), storage.Attachment{Disk: override})}
	}
	return overrides, nil
}

func errNoSuchDisk(alias string, among []storage.Attachment) error {
	var aliases []string
	for _, attached := range among {
		aliases = append(aliases, attached.Alias())
	}
	return fmt.Errorf("%q must be the alias of exactly one disk. There are: [%s]", alias, strings.Join(aliases, ", "))
}

// placeCopies adds before it deletes, so that a disk can move.
func placeCopies(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if !a.Changed(attr.Disks) || len(a.Planned.Disks.Keys()) == 0 {
		return nil
	}
	id := a.State.ID.Get()
	attachments, err := e.Templates.CurrentDisks(ctx, id)
	if err != nil {
		return lifecycle.While("reading its disks", err)
	}
	for _, attached := range attachments {
		have, want := diskOf(attached.Disk).DomainIDs.Items(), a.Planned.Disks.Items()[attached.Alias()].DomainIDs.Items()
		for _, domainID := range slices.Concat(want, have) {
			switch {
			case len(want) == 0:
			case !slices.Contains(have, domainID):
				err = lifecycle.While("copying it to "+domainID, e.Templates.CopyDisk(ctx, attached.ID, domainID))
			case !slices.Contains(want, domainID):
				err = lifecycle.While("deleting its copy on "+domainID, e.Templates.DeleteCopy(ctx, id, attached.ID, domainID))
			}
			if err != nil {
				return lifecycle.Blame(diskPath(attached.Alias()), lifecycle.While("disk "+attached.Alias(), err))
			}
		}
	}
	return nil
}
