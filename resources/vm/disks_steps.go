package vm

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/attachment"
	"terraform-provider-zvirt/resources/disk"
	"terraform-provider-zvirt/schema"
)

// diskOverrides has a new VM's disks copied straight to their storage domains and its quota. The engine takes all of the template's disks, or none.
func diskOverrides(ctx context.Context, engine *resources.Engine, planned Model) (*client.Collection[client.Attachment], error) {
	if !planned.QuotaID.IsKnown() && !slices.ContainsFunc(planned.Attachments.Items(), func(block Attachment) bool { return block.StorageDomainID.IsKnown() }) {
		return nil, nil
	}
	sources, err := engine.TemplateDisks(ctx, planned.TemplateID.Get())
	if client.IsDenied(err) { // they are copied as they are, and moved afterwards
		return nil, nil
	} else if err != nil || len(sources) == 0 {
		return nil, resources.While("reading the disks of its template", err)
	}
	overrides := &client.Collection[client.Attachment]{}
	for _, source := range sources {
		domainID := planned.block(source.Alias()).StorageDomainID.Or(source.Disk.DomainID())
		domain, err := engine.StorageDomain(ctx, domainID)
		if err != nil {
			return nil, resources.While("reading storage domain "+domainID, err)
		}
		override := &client.Disk{ID: source.ID, Domains: client.OnDomain(domainID)}
		resources.LinkRef(resources.ToEngine, &planned.QuotaID, &override.Quota) // or the copy counts against the template's
		if !planned.Clone.Get() || domain.IsBlock() && client.Value(source.Disk.Sparse) {
			override.Format = new(disk.COW)
		}
		overrides.Items = append(overrides.Items, client.Attachment{Disk: override})
	}
	return overrides, nil
}

// present returns the VM as it is now, in the form in which a plan sees its disks.
func (j *job) present() Model {
	m := Model{Disks: j.State.Disks, Attachments: j.Prior.Attachments}
	if j.restoring { // its template, by which natives are told, may be gone
		m.Attachments = j.Planned.Attachments
	}
	m.memo.Attached = attachedDisks(j.vm)
	return m
}

// awaitDisks waits for the native disks of an unfinished VM, which can stay locked after the VM itself is free.
func (j *job) awaitDisks(ctx context.Context) error {
	if j.State.Disks.IsNull() {
		natives, err := disk.Natives(ctx, j.engine, j.vm)
		if err != nil {
			return err
		}
		j.State.Disks = nativeDisks(j.vm, j.State.Disks, natives)
	}
	for _, a := range j.vm.Attachments.All() {
		if j.unfinished && client.Value(a.Disk).Status == client.DiskLocked {
			if _, err := j.engine.AwaitDisk(ctx, a.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// changeDisks grows and moves the native disks, which a running VM allows too.
func (j *job) changeDisks(ctx context.Context) error {
	blocks := slices.DeleteFunc(j.Planned.Attachments.Items(), func(block Attachment) bool { return !block.Alias.IsKnown() })
	for _, block := range blocks {
		if j.present().diskOf(block) == "" {
			return resources.Blame(block.path(), resources.While("processing disk_attachment", noNativeDisk(block, j.State)))
		}
	}
	for _, block := range blocks {
		asked := attachmentSchema.Pick(block, attachmentSchema.Changed(j.Prior.block(block.key()), block)...)
		if j.undone {
			asked = block
		}
		want := disk.Model{Size: asked.Size, Backup: asked.Backup, StorageDomainID: asked.StorageDomainID}
		if want.Size.IsNull() && want.Backup.IsNull() && want.StorageDomainID.IsNull() {
			continue
		}
		if err := disk.Converge(ctx, j.engine, j.present().diskOf(block), want, func(...string) {}); err != nil {
			return resources.Blame(block.path(), resources.While("disk "+block.key(), err))
		}
	}
	return nil
}

func (j *job) attachmentsNeedDown() bool {
	for id, want := range targetsOf(&j.Change, j.present()) {
		if attachment.NeedsDown(attachment.Of(j.vm, id), want) {
			return true
		}
	}
	return false
}

// checkAttachable asks, before the shutdown, what the engine would say to the attachments only after it.
func (j *job) checkAttachable(ctx context.Context) error {
	var leaving []string
	for id, want := range targetsOf(&j.Change, j.present()) {
		if want == nil {
			leaving = append(leaving, id)
		} else if j.vm.Attachment(id) == nil {
			stored, err := j.engine.DiskWithVMs(ctx, id)
			if err == nil && len(stored.VMs.All()) > 0 && !client.Value(stored.Shareable) {
				err = errors.New("it is not shareable, and is attached to VM " + stored.VMs.All()[0].ID)
			}
			if err != nil {
				return resources.Blame(schema.At("disk_attachment"), resources.While("it was left running, because disk "+id+" cannot be attached", err))
			}
		}
	}
	return resources.Blame(schema.At("disk_attachment"), resources.While("it was left running", checkDetachable(ctx, j.engine, j.id, leaving)))
}

func (j *job) attachmentOutcome() map[string]attachment.Settings {
	return targetsOf(&j.Change, j.present()).over(j.present())
}

// unplugsDisk reports whether the guest loses a disk, which it should get to unmount if it is shut down anyway.
func (j *job) unplugsDisk() bool {
	outcome := j.attachmentOutcome()
	return slices.ContainsFunc(j.vm.Attachments.All(), func(a client.Attachment) bool { return client.Value(a.Active) && !outcome[a.ID].Active.Get() })
}

// presentAttachments returns the targets that would undo the attach step.
func (j *job) presentAttachments() attachmentTargets {
	targets := targetsOf(&j.Change, j.present())
	for id := range targets {
		targets[id] = attachment.Of(j.vm, id)
	}
	return targets
}

func (j *job) attach(ctx context.Context) error {
	if err := j.setAttachments(ctx, targetsOf(&j.Change, j.present())); err != nil {
		return err
	}
	j.Done("disk_attachment")
	return nil
}

// setAttachments first frees what others may need: slots, and the one boot flag.
func (j *job) setAttachments(ctx context.Context, targets attachmentTargets) error {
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
		if err := attachment.Converge(ctx, j.engine, j.vm, id, targets[id]); err != nil {
			return resources.Blame(schema.At("disk_attachment"), err)
		}
	}
	return nil
}
