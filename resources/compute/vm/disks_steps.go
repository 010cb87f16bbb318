package vm

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// diskOverrides has a new VM's disks copied straight to their domains, formats and quota. The engine takes all of
// the template's disks, or none.
func diskOverrides(ctx context.Context, e engine, planned Model) (*client.Collection[storage.Attachment], error) {
	isShaped := slices.ContainsFunc(planned.entries(),
		func(entry Attachment) bool { return entry.Format.IsKnown() || entry.Sparse.IsKnown() })
	isPlaced := slices.ContainsFunc(planned.blocks(), func(block Attachment) bool { return block.StorageDomainID.IsKnown() })
	if !planned.QuotaID.IsKnown() && !isShaped && !isPlaced {
		return nil, nil
	}
	sources, err := e.Templates.Disks(ctx, planned.TemplateID.Get())
	if client.IsDenied(err) && !isShaped { // they are copied as they are, and moved afterwards
		return nil, nil
	} else if err != nil || len(sources) == 0 {
		return nil, lifecycle.While("reading the disks of its template", err)
	}
	return overridesOf(ctx, e, planned, sources)
}

func overridesOf(
	ctx context.Context, e engine, planned Model, sources []storage.Attachment,
) (*client.Collection[storage.Attachment], error) {
	overrides := &client.Collection[storage.Attachment]{}
	for _, source := range sources {
		block := planned.block(source.Alias())
		domainID := block.StorageDomainID.Or(source.Disk.DomainID())
		domain, err := e.StorageDomains.Get(ctx, domainID)
		if err != nil {
			return nil, lifecycle.While("reading storage domain "+domainID, err)
		}
		override := &storage.Disk{ID: source.ID, Domains: storage.OnDomain(domainID)}
		mapping.LinkRef(mapping.ToEngine, &planned.QuotaID, &override.Quota) // or the copy counts against the template's
		if planned.Clone.Get() {
			override.Format, override.Sparse = block.Format.Ptr(), block.Sparse.Ptr()
		}
		if planned.SourceVMID.IsKnown() { // without the image the engine ignores the rest, and without a format it breaks down
			saved := source.Disk
			override.ImageID, override.Format = saved.ImageID, cmp.Or(override.Format, saved.Format)
			override.Sparse = new(block.Sparse.Or(client.Value(saved.Sparse) || client.Value(override.Format) == disk.COW))
		}
		if !planned.Clone.Get() || domain.IsBlock() && block.Sparse.Or(client.Value(source.Disk.Sparse)) {
			override.Format = new(disk.COW)
		}
		if !block.Sparse.Or(true) { // the engine preallocates a cow disk only for backups
			override.Backup = block.Backup.Ptr()
		}
		overrides.Items = append(overrides.Items, storage.Attachment{Disk: override})
	}
	return overrides, nil
}

// diskEditor changes a VM's native disks, and how any disk is attached.
type diskEditor struct{ *job }

// awaitNatives waits for the native disks of an unfinished VM, which can stay locked after the VM itself is free.
func (j diskEditor) awaitNatives(ctx context.Context) error {
	if j.State.Disks.IsNull() {
		var err error
		if j.State.Disks, err = findNatives(ctx, j.engine, j.vm, j.State); err != nil {
			return err
		}
		natives := j.State.nativeIDs()
		for _, key := range j.Planned.DiskMap.Keys() { // a recycled VM has kept only its own, and its template may be gone
			if named := disk.Named(j.vm.Attachments.All(), key); j.restoring && len(named) == 1 {
				natives = union(natives, named[0].ID)
			}
		}
		j.State.Disks = nativeDisks(j.vm, j.State.Disks, natives)
	}
	for _, a := range j.vm.Attachments.All() {
		if j.unfinished && client.Value(a.Disk).Status == storage.DiskLocked {
			if _, err := j.Disks.Await(ctx, a.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// change grows and moves the native disks, which a running VM allows too.
func (j diskEditor) change(ctx context.Context) error {
	blocks := slices.DeleteFunc(j.Planned.blocks(), func(block Attachment) bool { return !block.Alias.IsKnown() })
	for _, block := range blocks {
		if j.present().diskOf(block) == "" {
			return lifecycle.Blame(block.path(), lifecycle.While("processing disk_attachment", noNativeDisk(block, j.State)))
		}
	}
	for _, block := range blocks {
		id, asked := j.present().diskOf(block), block.askedOver(j.Prior.block(block.key()))
		if j.undone {
			asked = block
		}
		want := disk.Model{Size: asked.Size, Backup: asked.Backup, StorageDomainID: asked.StorageDomainID, ProfileID: asked.ProfileID}
		if recycle.Holds(client.Value(j.vm.Attachment(id)).Alias()) && block.isEntry {
			want.Alias, want.Description = block.Alias, schema.Known(disk.OwnerMark(j.id))
		}
		if want == (disk.Model{}) {
			continue
		}
		if err := disk.Converge(ctx, j.Disks, id, want, func(...schema.Field) {}); err != nil {
			return lifecycle.Blame(block.path(), lifecycle.While("disk "+block.key(), err))
		}
	}
	return nil
}

// checkAttachable asks, before the shutdown, what the engine would say to the attachments only after it.
func (j diskEditor) checkAttachable(ctx context.Context) error {
	var leaving []string
	for id, want := range targetsOf(&j.Change, j.present()) {
		if want == nil {
			leaving = append(leaving, id)
		} else if j.vm.Attachment(id) == nil && !j.Planned.block(id).isEntry {
			stored, err := j.Disks.WithVMs(ctx, id)
			if err == nil && len(stored.VMs.All()) > 0 && !client.Value(stored.Shareable) {
				err = errors.New("it is not shareable, and is attached to VM " + stored.VMs.All()[0].ID)
			}
			if err != nil {
				return lifecycle.Blame(attr.Attachments,
					lifecycle.While("it was left running, because disk "+id+" cannot be attached", err))
			}
		}
	}
	err := checkDetachable(ctx, j.engine, j.id, leaving, func(string) bool { return false }) // the CLI has deleted the plan's own by now
	return lifecycle.Blame(attr.Attachments, lifecycle.While("it was left running", err))
}

// presentAttachments returns the targets that would undo the attach step.
func (j diskEditor) presentAttachments() attachmentTargets {
	targets := targetsOf(&j.Change, j.present())
	for id := range targets {
		targets[id] = attachment.Of(j.vm, id)
	}
	return targets
}

func (j diskEditor) attach(ctx context.Context) error {
	if err := j.setAttachments(ctx, targetsOf(&j.Change, j.present())); err != nil {
		return err
	}
	j.Done(attr.Attachments)
	return nil
}

// setAttachments first frees what others may need: slots, and the one boot flag.
func (j diskEditor) setAttachments(ctx context.Context, targets attachmentTargets) error {
	rank := func(id string) int {
		switch want := targets[id]; {
		case want == nil:
			return 0
		case !want.Bootable.Get():
			return 1
		default:
			return 2
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(targets), func(a, b string) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) }) {
		// Listed beforehand, a new block is in state exactly if the last look after a failure finds its disk attached.
		if block := j.Planned.block(id); block.DiskID.IsKnown() && j.State.block(id).DiskID.IsNull() {
			j.State.Attachments = schema.SetOf(append(j.State.Attachments.Items(), block))
		}
		if err := attachment.Converge(ctx, j.Attachments, j.vm, id, targets[id]); err != nil {
			return lifecycle.Blame(attr.Attachments, err)
		}
	}
	return nil
}

// reattach returns to a restarted stateless VM the disks that others had attached while it ran.
// It does so after the start, so that they stay out of the snapshot and keep what is written to them.
func (j diskEditor) reattach(ctx context.Context, before checkpoint) error {
	if !before.stateless {
		return nil
	}
	if err := j.load(ctx); err != nil {
		return err
	}
	return lifecycle.While("it is running, but the shutdown detached a disk", j.attachAsIn(ctx, before.vm, before.attachments))
}

// attachAsIn attaches the disks that the VM had before and has lost, but for those that the apply manages.
func (j diskEditor) attachAsIn(ctx context.Context, before *compute.VM, managed attachmentTargets) error {
	for _, id := range without(attachedIDs(before), attachedIDs(j.vm)...) {
		if _, isManaged := managed[id]; !isManaged {
			if err := attachment.Converge(ctx, j.Attachments, j.vm, id, attachment.Of(before, id)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j diskEditor) takeBack(ctx context.Context, before checkpoint) error {
	targets := maps.Clone(before.attachments)
	for _, entry := range j.Planned.entries() { // a disk that this apply has made stays, out of the guest's sight
		if _, isNew := targets[entry.key()]; isNew && j.present().diskOf(entry) != "" {
			targets[j.present().diskOf(entry)] = &unplugged
		}
	}
	return j.setAttachments(ctx, targets)
}
