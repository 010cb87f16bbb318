package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// keepGrown leaves the native disks that were grown outside Terraform at their size.
func keepGrown(p *lifecycle.Plan[Model]) {
	keeps := func(block *Attachment) bool {
		present, former := p.Prior.block(block.key()).Size, p.Undrifted.block(block.key()).Size
		hasOutgrown := disk.HasOutgrown(p.Diagnostics, block.path().At(attachmentAttr.Size), block.key(), block.Size, present, former)
		if hasOutgrown {
			block.Size = present
		}
		return hasOutgrown
	}
	for _, entry := range p.Planned.entries() {
		if keeps(&entry) {
			p.Planned.DiskMap = p.Planned.DiskMap.With(entry.key(), entry)
		}
	}
	blocks, kept := p.Planned.Attachments.Items(), false
	for i := range blocks {
		kept = !p.Planned.Attachments.HasUnknown() && keeps(&blocks[i]) || kept
	}
	if kept {
		p.Planned.Attachments = schema.SetOf(blocks)
	}
}

// unknownDisk is no error for a VM that is to be made: a destroy that has stopped half way plans that too,
// and a generated manifest goes on naming the disks that it has deleted.
func (q *inquiry) unknownDisk(block Attachment) {
	outlook := schema.Stays
	if q.Prior.ID.IsNull() {
		outlook = schema.MayClear
	}
	q.Obstaclef(outlook, block.path(), "Unknown disk", "A disk_attachment has disk_id %s, but this user sees no such disk.", block.key())
}

// moving lists the blocks of the native disks that the change moves.
func (q *inquiry) moving() []Attachment {
	return slices.DeleteFunc(q.Planned.blocks(), func(block Attachment) bool {
		native, isNative := q.Prior.Disks.Items()[block.key()]
		return !isNative || !block.StorageDomainID.IsKnown() || block.StorageDomainID == native.StorageDomainID
	})
}

// moves checks where native disks go. A thin one needs its template's disk there.
func (q *inquiry) moves(ctx context.Context) error {
	for _, block := range q.moving() {
		path, target := block.path().At(attachmentAttr.StorageDomainID), block.StorageDomainID.Get()
		source := q.Prior.Disks.Items()[block.key()].StorageDomainID.Get()
		if err := disk.CheckMove(ctx, q.StorageDomains, q.Diagnostics, path, source, target); err != nil {
			return err
		}
		if q.Prior.Clone.Or(true) || !q.Prior.TemplateID.IsKnown() {
			continue
		}
		sources, err := q.Templates.Disks(ctx, q.Prior.TemplateID.Get())
		if err != nil {
			return client.UnlessGone(err)
		}
		if bases := disk.Named(sources, block.key()); len(bases) == 1 && !bases[0].Disk.IsOn(target) {
			q.Errorf(block.path(), "Unsuitable storage domain", "%s is not where the template's disk is, and the thin disk %q "+
				"can move only there. Have the template's disk copied to that domain first, or leave the disk where it is.",
				path, block.key())
		}
	}
	return nil
}

// frozen is for a VM that is suspended or paused while its devices change. A resume in the same apply comes too late.
func (q *inquiry) frozen(context.Context) error {
	status := compute.VMStatus(q.Prior.Status.Get())
	if status != compute.VMSuspended && status != compute.VMPaused || shutsDown(q.Change) || q.applying {
		return nil
	}
	const advice = " Resume or stop it first, in an apply of its own."
	refused := status == compute.VMSuspended && (slices.ContainsFunc(q.moving(), func(block Attachment) bool {
		return q.Prior.memo.Attached[q.Prior.diskOf(block)].Active
	}) || slices.ContainsFunc(q.Planned.Attachments.Items(), func(block Attachment) bool { return block.DiskID.IsUnknown() }))
	for id, want := range targetsOf(q.Change, q.Prior) {
		refused = refused || attachment.IsFrozen(status, q.Prior.attached(id), want)
	}
	if refused || len(retiredEntries(q.Change)) > 0 {
		q.Errorf(q.Changes().Only(diskLists).With(attr.Attachments)[0], "Disks cannot change now",
			"VM %s is %s, and the engine refuses this change to its disks until it is up or down."+advice, q.Prior.label(""), status)
	}
	for _, name := range nicNames.dropped(q.Change) {
		if q.Prior.NICs.Items()[name].Plugged.Get() {
			q.Errorf(attr.NICs, "NICs cannot change now", "VM %s is %s, and loses a plugged NIC only while it is up or down."+advice,
				q.Prior.label(""), status)
			break
		}
	}
	return nil
}

// oneBoots allows for a boot disk that a zvirt_disk_attachment holds, which is destroyed before its VM is updated.
func (q *inquiry) oneBoots(ctx context.Context, bootable []string) error {
	if len(bootable) < 2 {
		return nil
	}
	outlook := schema.Stays
	own := slices.DeleteFunc(slices.Clone(bootable), func(id string) bool {
		return !slices.Contains(q.Prior.nativeIDs(), id) && q.Planned.block(id).key() == ""
	})
	if len(own) == 1 {
		vm, err := q.VMs.Get(ctx, q.Prior.ID.Get(), compute.VMParts{Hardware: true})
		if err != nil || !slices.ContainsFunc(without(bootable, own...), func(id string) bool {
			return client.Value(client.Value(vm.Attachment(id)).Bootable)
		}) {
			return client.UnlessGone(err)
		}
		outlook = schema.MayClear
	}
	slices.Sort(bootable)
	q.Obstaclef(outlook, attr.Attachments, contradiction, "Disks %s would all be bootable, and only one can be. "+
		"Give the other bootable = false, in disk or a disk_attachment.", schema.Join(bootable))
	return nil
}
