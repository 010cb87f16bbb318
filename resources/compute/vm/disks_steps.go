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
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// diskOverrides has a new VM's disks copied straight to their storage domains and its quota. The engine takes all of
// the template's disks, or none.
func diskOverrides(ctx context.Context, e engine, planned Model) (*client.Collection[storage.Attachment], error) {
	if !planned.QuotaID.IsKnown() && !slices.ContainsFunc(planned.Attachments.Items(),
		func(block Attachment) bool { return block.StorageDomainID.IsKnown() }) {
		return nil, nil
	}
	sources, err := e.Templates.Disks(ctx, planned.TemplateID.Get())
	if client.IsDenied(err) { // they are copied as they are, and moved afterwards
		return nil, nil
	} else if err != nil || len(sources) == 0 {
		return nil, lifecycle.While("reading the disks of its template", err)
	}
	overrides := &client.Collection[storage.Attachment]{}
	for _, source := range sources {
		domainID := planned.block(source.Alias()).StorageDomainID.Or(source.Disk.DomainID())
		domain, err := e.StorageDomains.Get(ctx, domainID)
		if err != nil {
			return nil, lifecycle.While("reading storage domain "+domainID, err)
		}
		override := &storage.Disk{ID: source.ID, Domains: storage.OnDomain(domainID)}
		mapping.LinkRef(mapping.ToEngine, &planned.QuotaID, &override.Quota) // or the copy counts against the template's
		if !planned.Clone.Get() || domain.IsBlock() && client.Value(source.Disk.Sparse) {
			override.Format = new(disk.COW)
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
		natives, err := disk.Natives(ctx, j.Templates, j.vm)
		if err != nil {
			return err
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
	blocks := slices.DeleteFunc(j.Planned.Attachments.Items(), func(block Attachment) bool { return !block.Alias.IsKnown() })
	for _, block := range blocks {
		if j.present().diskOf(block) == "" {
			return lifecycle.Blame(block.path(), lifecycle.While("processing disk_attachment", noNativeDisk(block, j.State)))
		}
	}
	for _, block := range blocks {
		asked := attachmentSchema.Pick(block, attachmentSchema.Changed(j.Prior.block(block.key()), block))
		if j.undone {
			asked = block
		}
		want := disk.Model{Size: asked.Size, Backup: asked.Backup, StorageDomainID: asked.StorageDomainID}
		if want.Size.IsNull() && want.Backup.IsNull() && want.StorageDomainID.IsNull() {
			continue
		}
		if err := disk.Converge(ctx, j.Disks, j.present().diskOf(block), want, func(...schema.Field) {}); err != nil {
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
		} else if j.vm.Attachment(id) == nil {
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
	return j.setAttachments(ctx, before.attachments)
}
