package vm

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// Attachment is what the manifest says of a disk: a disk_attachment block, or an entry of the disk map.
// The code calls either a block. An entry is one whose alias is its key.
type Attachment struct {
	attachment.Settings
	Alias, DiskID           schema.String
	Size                    schema.Int
	Backup, StorageDomainID schema.String

	// Only an entry has these.
	isEntry                      bool
	Format, ProfileID, OnRemoval schema.String
	Sparse                       schema.Bool
}

// staysOnRemoval holds for the settings of a disk, of which only new values are sent: see askedOver.
const staysOnRemoval = " Removing the line keeps the value."

func (a *Attachment) howAttached() schema.Fields {
	unlessInactive := schema.All(schema.Unmanaged, restart,
		schema.Described("On an active disk, a change **needs a restart**, and cannot wait for the next boot."))
	return schema.Fields{
		schema.Attr(&a.Active, "active", "Whether the guest sees the disk. "+
			"A change needs no restart on `virtio` and `virtio_scsi`, except to unplug the boot disk.", schema.Default(true)),
		schema.Attr(&a.Interface, "interface", "The bus, `virtio` for a newly attached disk."+staysOnRemoval,
			schema.OneOf(storage.DiskInterfaces()...), unlessInactive),
		schema.Attr(&a.Bootable, "bootable", "Whether this is the VM's one boot disk."+staysOnRemoval, unlessInactive),
		schema.Attr(&a.ReadOnly, "read_only", "Whether the guest is kept from writing."+staysOnRemoval, unlessInactive),
		schema.Attr(&a.Discard, "pass_discard", attachment.DiscardDoc+staysOnRemoval, unlessInactive),
		schema.Attr(&a.Reserves, "uses_scsi_reservation", attachment.ReservesDoc+staysOnRemoval, unlessInactive),
	}
}

// howStored ends each description with note.
func (a *Attachment) howStored(note string) schema.Fields {
	note += staysOnRemoval
	return schema.Fields{
		schema.Attr(&a.Size, "size", "The size in bytes. It grows and cannot shrink."+note, schema.Unmanaged, live, format.Size),
		schema.Attr(&a.Backup, "backup", "Whether changed blocks are tracked for backups."+note,
			schema.OneOf(disk.NoBackup, disk.Incremental), schema.Unmanaged, live),
		schema.Attr(&a.StorageDomainID, "storage_domain_id", "The data domain. A change moves the disk. "+
			"A thin copy can only be where the template's disk is."+note, schema.Unmanaged, live, schema.UUID),
	}
}

var attachmentSchema = schema.Declare("", func(a *Attachment) schema.Fields {
	return slices.Concat(schema.Fields{
		schema.Attr(&a.Alias, "alias", "The alias of a disk that came with the template. "+
			"Removing the block leaves the disk on the VM. On an imported VM whose template is gone, "+
			"this adds the disk to `disks`, so that it is deleted with the VM.", disk.Alias),
		schema.Attr(&a.DiskID, "disk_id", "The id of an existing disk. Removing the block detaches it.", schema.UUID),
	}, a.howAttached(), a.howStored(" Only with `alias`."))
})

var attachmentAttr = attachmentSchema.Fields

func (a Attachment) key() string { return a.Alias.Or(a.DiskID.Get()) }

func (a Attachment) path() schema.Path {
	if a.isEntry {
		return schema.At(attr.DiskMap).Key(a.key())
	}
	return schema.At(attr.Attachments).Member(a.key())
}

// list returns the attribute that the block stands in.
func (a Attachment) list() schema.Field {
	if a.isEntry {
		return attr.DiskMap
	}
	return attr.Attachments
}

// askedOver returns the settings that the block changes, in whichever list the earlier one stood.
func (a Attachment) askedOver(earlier Attachment) Attachment {
	return entrySchema.Pick(a, entrySchema.Changed(earlier, a))
}

func (m Model) blocks() []Attachment { return append(m.entries(), m.Attachments.Items()...) }

// block returns the block with a key, or one of nulls.
func (m Model) block(key string) Attachment {
	for _, block := range m.blocks() {
		if block.key() == key && key != "" {
			return block
		}
	}
	return Attachment{}
}

// NativeDisk is an element of the disks map.
type NativeDisk struct {
	ID, Format, StorageDomainID schema.String
	Size                        schema.Int
}

var nativeDiskSchema = schema.Declare("", func(n *NativeDisk) schema.Fields {
	return schema.Fields{
		schema.Attr(&n.ID, "id", "The disk's id.", schema.Computed),
		schema.Attr(&n.Size, "size", "The size in bytes.", schema.Computed),
		schema.Attr(&n.Format, "format", "`cow` or `raw`.", schema.Computed),
		schema.Attr(&n.StorageDomainID, "storage_domain_id", "The storage domain.", schema.Computed),
	}
})

func (m Model) nativeIDs() []string {
	var ids []string
	for _, native := range m.Disks.Items() {
		ids = append(ids, native.ID.Get())
	}
	return ids
}

func attachedIDs(vm *compute.VM) []string {
	var ids []string
	for _, a := range vm.Attachments.All() {
		ids = append(ids, a.ID)
	}
	return ids
}

// nativeDisks describes those of ids that are attached. A disk keeps the key that
// it has in earlier, even if it is renamed; a second one of an alias gets ALIAS/ID.
func nativeDisks(vm *compute.VM, earlier schema.Map[NativeDisk], ids []string) schema.Map[NativeDisk] {
	keys, natives := map[string]string{}, map[string]NativeDisk{}
	for key, native := range earlier.Items() {
		keys[native.ID.Get()] = key
	}
	for _, id := range only(slices.Sorted(slices.Values(ids)), attachedIDs(vm)...) {
		a := vm.Attachment(id)
		if keys[id] == "" && slices.Contains(slices.Collect(maps.Values(keys)), a.Alias()) {
			keys[id] = a.Alias() + "/" + id
		} else if keys[id] == "" {
			keys[id] = a.Alias()
		}
		stored := client.Value(a.Disk)
		natives[keys[id]] = NativeDisk{schema.Known(id), schema.FromPtr(stored.Format),
			schema.NonZero(stored.DomainID()), schema.FromPtr(stored.Size)}
	}
	return schema.MapOf(natives)
}

// copiesOfTemplateDisks tells the natives of a VM that we have just made from a disk that someone was quick to attach.
func copiesOfTemplateDisks(ctx context.Context, e engine, vm *compute.VM, templateID string) ([]string, error) {
	sources, err := e.Templates.Disks(ctx, templateID)
	if err != nil || len(sources) >= len(vm.Attachments.All()) {
		return attachedIDs(vm), context.Cause(ctx)
	}
	return disk.Natives(ctx, e.Templates, vm)
}

// diskOf returns the id of the disk that a block names in the state m, or "".
func (m Model) diskOf(block Attachment) string {
	if !block.Alias.IsKnown() {
		return block.DiskID.Get()
	}
	if native, ok := m.Disks.Items()[block.key()]; ok {
		return native.ID.Get()
	}
	// A block that came from another provider keeps its disk, though that cannot be shown to be native.
	if matching := m.aliased(block.key()); len(matching) == 1 && m.block(block.key()).Alias.IsKnown() && !block.isEntry {
		return matching[0]
	}
	return m.claimedBy(block)
}

func attachedDisks(vm *compute.VM) map[string]attachedDisk {
	disks := map[string]attachedDisk{}
	for _, a := range vm.Attachments.All() {
		disks[a.ID] = attachedDisk{
			Alias: a.Alias(), Interface: client.Value(a.Interface), Active: client.Value(a.Active), Bootable: client.Value(a.Bootable),
			ReadOnly: client.Value(a.ReadOnly), Discard: client.Value(a.Discard), Reserves: client.Value(a.Reserves),
			Sparse: client.Value(client.Value(a.Disk).Sparse),
			Made:   disk.IsMadeFor(vm, a) || recycle.Holds(a.Alias()), // it loses the mark just before it is detached
		}
	}
	return disks
}

func (m Model) attachedIDs() []string { return slices.Sorted(maps.Keys(m.memo.Attached)) }

// attached returns how a disk is attached in the state m, or nil if it is not.
func (m Model) attached(diskID string) *attachment.Settings {
	a, ok := m.memo.Attached[diskID]
	if !ok {
		return nil
	}
	return a.settings()
}

func (a attachedDisk) settings() *attachment.Settings {
	return &attachment.Settings{
		Interface: schema.Known(a.Interface), Active: schema.Known(a.Active), Bootable: schema.Known(a.Bootable),
		ReadOnly: schema.Known(a.ReadOnly), Discard: schema.Known(a.Discard), Reserves: schema.Known(a.Reserves),
	}
}

// observeDisks reports only the blocks that the state has, and all on import.
func observeDisks(ctx context.Context, e engine, m *Model, vm *compute.VM, r *lifecycle.Read[Model]) (err error) {
	natives, earlier := r.Prior.nativeIDs(), r.Prior.Disks
	switch {
	case r.HalfMade && vm.Status == compute.VMImageLocked && len(vm.Attachments.All()) == 0:
		m.Disks.SetUnknown()
		m.DiskMap.SetUnknown()
		return nil
	case r.HalfMade && vm.Status == compute.VMImageLocked: // nothing can be attached yet
		if natives = attachedIDs(vm); r.Prior.SourceVMID.IsKnown() {
			earlier = copiedDisks(vm)
		}
	case !earlier.IsKnown() || r.Fill != schema.FillNone && r.Prior.RestartPending.IsNull(): // only our own states have both
		if earlier, err = findNatives(ctx, e, vm, r.Prior); err != nil {
			return err
		}
		natives = Model{Disks: earlier}.nativeIDs()
	}
	var made []string
	if r.Lost || r.HalfMade || r.AfterFailure || r.Fill != schema.FillNone { // an apply may have made a disk that the state lacks
		made = slices.DeleteFunc(disk.MadeFor(vm), func(id string) bool { return r.Prior.block(id).DiskID.IsKnown() })
	}
	m.Disks, m.Attachments = nativeDisks(vm, earlier, union(natives, made...)), r.Prior.Attachments
	observeEntries(m, vm, r)
	matching := m.Attachments.Items()
	if r.Fill == schema.FillAll {
		matching = blocksFor(vm, natives)
	}
	var blocks []Attachment
	for _, block := range matching {
		// Another provider may have stored both, and a manifest has the alias only of a native disk.
		if block.Alias.IsKnown() && block.DiskID.IsKnown() && slices.Contains(natives, block.DiskID.Get()) {
			block.DiskID = schema.String{}
		} else if block.DiskID.IsKnown() {
			block.Alias = schema.String{}
		}
		if a := vm.Attachment(m.diskOf(block)); a != nil {
			blocks = append(blocks, observeBlock(block, a))
		}
	}
	m.Attachments = schema.SetOf(blocks)
	return nil
}

func blocksFor(vm *compute.VM, natives []string) []Attachment {
	var blocks []Attachment
	for _, a := range vm.Attachments.All() {
		switch {
		case disk.IsMadeFor(vm, a): // it gets an entry
		case slices.Contains(natives, a.ID):
			blocks = append(blocks, Attachment{Alias: schema.Known(a.Alias())})
		default:
			blocks = append(blocks, Attachment{DiskID: schema.Known(a.ID)})
		}
	}
	return blocks
}

func observeBlock(prior Attachment, a *storage.Attachment) Attachment {
	block := Attachment{Settings: attachment.SettingsOf(*a), Alias: prior.Alias, DiskID: prior.DiskID}
	if stored := client.Value(a.Disk); block.Alias.IsKnown() {
		block.Size, block.StorageDomainID = disk.ObservedSize(prior.Size, stored.Size), schema.NonZero(stored.DomainID())
		block.Backup = schema.Known(disk.LayoutOf(&stored).Backup.Get())
	}
	return block
}
