package vm

import (
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// An entry of the disk map is a block that can also make its disk, and dispose of it. The rest is in the disks files.

// The values of on_removal.
const recycleOnRemoval, deleteOnRemoval = "recycle", "delete"

var entrySchema = schema.Declare("", func(a *Attachment) schema.Fields {
	fixed := schema.All(schema.Unmanaged, schema.Described("It is chosen when the disk is made or copied. A later change fails the plan."))
	return slices.Concat(a.howAttached(), a.howStored(""), schema.Fields{
		schema.Attr(&a.Format, "format", "The image format, `cow` for a new disk. A template's disk takes `raw` only with `clone`."+
			staysOnRemoval, schema.OneOf(disk.COW, disk.Raw), fixed),
		schema.Attr(&a.Sparse, "sparse", "Whether space is allocated on demand, as it is for a new disk. "+
			"Block storage needs `false` for `raw`."+staysOnRemoval, fixed),
		schema.Attr(&a.ProfileID, "disk_profile_id", "A disk profile of the storage domain, which sets I/O limits."+
			staysOnRemoval, schema.Unmanaged, live, schema.UUID),
		schema.Attr(&a.OnRemoval, "on_removal", "What removing the key does to a disk that `disk` made: `recycle` detaches the disk "+
			"and keeps it in the recycle bin, and `delete` deletes it. Apply this before you remove the key.",
			schema.OneOf(recycleOnRemoval, deleteOnRemoval), schema.Default(recycleOnRemoval), schema.StateOnly),
	})
})

var entryAttr = entrySchema.Fields

// entries returns the known entries of the disk map, in the order of their keys.
func (m Model) entries() (all []Attachment) {
	known := m.DiskMap.Items()
	for _, key := range slices.Sorted(maps.Keys(known)) {
		entry := known[key]
		entry.Alias, entry.isEntry = schema.Known(key), true
		all = append(all, entry)
	}
	return all
}

func (m Model) hasUnknownEntry() bool {
	return m.DiskMap.IsUnknown() || len(m.entries()) < len(m.DiskMap.Keys())
}

func (a Attachment) layout() disk.Layout {
	return disk.Layout{Format: a.Format, Sparse: a.Sparse, Backup: a.Backup, Size: a.Size}
}

// asNew returns the entry with the defaults of a disk that it makes.
func (a Attachment) asNew() Attachment {
	defaults := Attachment{Format: schema.Known(disk.COW), Sparse: schema.Known(true)}
	entrySchema.Copy(&a, defaults, entrySchema.NotNull(defaults).Without(entrySchema.NotNull(a)))
	return a
}

// binName is what the recycle bin knows the disk of a key by, so that no other VM or zvirt_disk restores it.
func binName(vmID, key string) string { return key + "." + vmID }

// newEntries returns the planned entries that have no disk in the state m.
func newEntries(c *lifecycle.Change[Model], m Model) []Attachment {
	return slices.DeleteFunc(c.Planned.entries(), func(entry Attachment) bool { return m.diskOf(entry) != "" })
}

// droppedEntries returns the prior entries whose disks no planned block names by alias.
func droppedEntries(c *lifecycle.Change[Model]) []Attachment {
	return slices.DeleteFunc(c.Prior.entries(), func(entry Attachment) bool {
		return c.Planned.DiskMap.IsUnknown() || slices.Contains(c.Planned.DiskMap.Keys(), entry.key()) ||
			c.Planned.block(entry.key()).Alias.IsKnown()
	})
}

// retiredEntries returns those of them whose disks leave the VM. What the template gave, or an import found, stays.
func retiredEntries(c *lifecycle.Change[Model]) []Attachment {
	return slices.DeleteFunc(droppedEntries(c), func(entry Attachment) bool { return !canRetire(c, entry) })
}

func canRetire(c *lifecycle.Change[Model], entry Attachment) bool {
	isOurs := !c.Prior.Imported.Get() || c.Owns(entry.path().At(entryAttr.Size)) || entry.OnRemoval.Get() == deleteOnRemoval
	return isOurs && c.Prior.memo.Attached[c.Prior.diskOf(entry)].Made
}

// observeEntries reports only the entries that the state has, and on import those of the disks that were made for the VM.
func observeEntries(m *Model, vm *compute.VM, r *lifecycle.Read[Model]) {
	entries, strayed := r.Prior.DiskMap.Items(), maps.Clone(r.Prior.memo.Strayed)
	for key, native := range m.Disks.Items() {
		delete(strayed, key)
		if r.Fill == schema.FillAll && disk.IsMadeFor(vm, *vm.Attachment(native.ID.Get())) {
			entries[key] = Attachment{}
		}
	}
	m.memo.Strayed = map[string]strayedDisk{}
	maps.Copy(m.memo.Strayed, strayed)
	for key, prior := range entries {
		attached := vm.Attachment(m.Disks.Items()[key].ID.Get())
		if attached == nil {
			if lost := r.Prior.Disks.Items()[key].ID; lost.IsKnown() {
				m.memo.Strayed[key] = strayedDisk{lost.Get(), r.Prior.memo.Attached[lost.Get()]}
			}
			delete(entries, key)
			continue
		}
		prior.Alias = schema.Known(key)
		entry, stored := observeBlock(prior, attached), client.Value(attached.Disk)
		// A snapshot makes any disk a sparse cow, so these stay as they were asked for. disks has today's format.
		if entry.Format, entry.Sparse = prior.Format, prior.Sparse; r.Fill == schema.FillAll {
			entry.Format, entry.Sparse = schema.FromPtr(stored.Format), schema.FromPtr(stored.Sparse)
		}
		entry.ProfileID = schema.NonZero(stored.Profile.RefID())
		if recycle.Holds(attached.Alias()) { // on its way to the bin or back, so that a plan finishes either
			entry.Active = schema.Known(false)
		}
		entries[key] = entry
	}
	if len(entries) > 0 || r.Prior.DiskMap.IsKnown() {
		m.DiskMap = schema.MapOf(entries)
	}
}
