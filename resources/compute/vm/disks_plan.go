package vm

import (
	"context"
	"errors"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func validateAttachments(blocks []Attachment, d *schema.Diagnostics) {
	bootable := 0
	for _, block := range blocks {
		path := block.path()
		block.Validate(d, path)
		if block.Alias.IsNull() && block.DiskID.IsNull() || block.Alias.IsKnown() && block.DiskID.IsKnown() {
			d.Errorf(path, "Give either alias or disk_id", "Each disk_attachment needs exactly one of alias, "+
				"for a disk that came with the template, and disk_id, for any other.")
		}
		if own := attachmentSchema.NotNull(block).Only(attachmentAttr.Size, attachmentAttr.Backup,
			attachmentAttr.StorageDomainID); len(own) > 0 && block.Alias.IsNull() {
			d.Errorf(path, contradiction,
				"%s sets %s, which is only for a disk named by alias. Set it on the zvirt_disk instead.", path, own)
		}
		if block.Bootable.Get() {
			bootable++
		}
	}
	if bootable > 1 {
		d.Errorf(attr.Attachments, contradiction, "Only one disk can have bootable = true.")
	}
}

func planAttachments(p *lifecycle.Plan[Model]) {
	if !p.Changed(diskLists) && !p.HalfMade {
		return
	}
	defer planEntries(p)
	vague := p.Planned.Attachments.HasUnknown()
	for _, block := range p.Planned.blocks() {
		vague = vague || block.Alias.IsUnknown()
		native, isNative := p.Prior.Disks.Items()[block.key()]
		if block.Alias.IsKnown() && !block.isEntry && p.Prior.Disks.IsKnown() && p.Prior.diskOf(block) == "" {
			p.Errorf(block.path(), unknownNative, "VM %s has %v.", p.Prior.label(""), noNativeDisk(block, p.Prior))
		}
		if !block.Alias.IsKnown() || !isNative {
			planClaim(p, block)
			continue
		}
		disk.RefuseShrinking(p.Diagnostics, block.path().At(attachmentAttr.Size), block.key(), block.Size, native.Size.Get())
		p.Planned.Disks = p.Planned.Disks.With(block.key(), native.after(block))
	}
	for key, native := range p.Planned.Disks.Items() {
		if vague {
			p.Planned.Disks = p.Planned.Disks.With(key,
				native.after(Attachment{Size: schema.Unknown[int64](), StorageDomainID: schema.Unknown[string]()}))
		}
	}
	if mayClaim := vague && p.Prior.Imported.Get() && len(p.Prior.Disks.Keys()) == 0; mayClaim || p.Planned.Disks.IsNull() {
		p.Planned.Disks.SetUnknown()
	}
	for _, block := range p.Prior.Attachments.Items() {
		isLeft := p.Planned.block(block.key()).DiskID.IsNull() && !slices.Contains(p.Planned.nativeIDs(), block.key())
		if block.DiskID.IsKnown() && !vague && isLeft && !p.Owns(block.path()) {
			p.Warnf(attr.Attachments, "Disk stays attached", "Disk %s was found on VM %s, not attached by an apply, "+
				"so it only stops being managed here.", block.key(), p.Prior.label(""))
		}
	}
}

// after returns what is known of a native disk once a block has been applied to it.
func (n NativeDisk) after(block Attachment) NativeDisk {
	if !block.Size.IsNull() && disk.ObservedSize(block.Size, n.Size.Ptr()) != block.Size {
		n.Size = disk.GrownSize(block.Size)
	}
	if !block.StorageDomainID.IsNull() && block.StorageDomainID != n.StorageDomainID {
		n.StorageDomainID = block.StorageDomainID
		n.Format.SetUnknown()
	}
	return n
}

// checkFirstDisks checks a new VM against the disks that it is copied from.
// It only warns of an unknown alias, as the vendor's provider plans such a VM too.
func checkFirstDisks(ctx context.Context, e engine, p *lifecycle.Plan[Model], inherited Model, sources []storage.Attachment) error {
	if order := declared.Overlay(inherited, p.Planned).BootOrder.Items(); len(sources) == 0 && len(p.Planned.blocks()) == 0 &&
		!declared.Unknown(p.Planned).Has(diskLists) && p.Planned.PowerState.Get() == up && slices.Equal(order, []string{"hd"}) {
		p.Warnf(attr.PowerState, "The VM has no disk to boot from",
			`The template has no disk and the manifest adds none, so the start will fail. `+
				`Add a disk, change boot_order, or set power_state = "down".`)
	}
	for _, block := range p.Planned.blocks() {
		matching := disk.Named(sources, block.key())
		if !block.Alias.IsKnown() || block.isEntry && len(matching) == 0 {
			continue
		}
		if len(matching) == 0 {
			var aliases []string
			for _, source := range sources {
				aliases = append(aliases, source.Alias())
			}
			p.Warnf(block.path(), "The template has no such disk", "No disk of the template has the alias %q, "+
				"so creating the VM will fail and leave it tainted. The template has: [%s].",
				block.key(), strings.Join(aliases, ", "))
			continue
		}
		source := matching[0].Disk
		disk.RefuseShrinking(p.Diagnostics, block.path().At(attachmentAttr.Size), block.key(), block.Size, client.Value(source.Size))
		if domain := block.StorageDomainID; domain.IsKnown() && !p.Planned.Clone.Or(true) && !source.IsOn(domain.Get()) {
			p.Errorf(block.path(), "Unsuitable storage domain", "%s is not where the template's disk is, "+
				"and a thin copy must be. Set clone = true, or copy the template's disk there.",
				block.path().At(attachmentAttr.StorageDomainID))
		}
		if p.Planned.Clone.Get() && block.Format.IsNull() {
			disk.Layout{Format: disk.LayoutOf(source).Format, Backup: block.Backup}.Validate(p.Diagnostics, block.path())
		}
	}
	if p.HasError() {
		return nil
	}
	return checkFirstEntries(ctx, e, &p.Change, sources)
}

// disks checks the blocks against the disks that they name, and against the VM's chipset.
func (q *inquiry) disks(ctx context.Context) error {
	if !q.Changed(diskLists, attr.BIOSType) {
		return nil
	}
	for _, block := range q.Planned.blocks() {
		if err := q.claim(ctx, block); err != nil {
			return err
		}
		before := q.Prior.block(block.key())
		if bus, bios := block.Interface.Get(), q.goal.BIOSType.Get(); bus == "ide" && strings.HasPrefix(bios, "q35") ||
			bus == "sata" && strings.HasPrefix(bios, "i440fx") {
			q.Errorf(block.path(), contradiction, "%s is %q, which bios_type %q does not have. "+
				"Use ide with i440fx, and sata with q35.", block.path().At(attachmentAttr.Interface), bus, bios)
		}
		if domain := block.StorageDomainID; domain.IsKnown() && domain != before.StorageDomainID {
			if err := (disk.Layout{Size: block.Size}).CheckDomain(ctx, q.StorageDomains, q.Diagnostics,
				block.path(), domain.Get()); err != nil {
				return err
			}
		}
		native, isNative := q.Prior.Disks.Items()[block.key()]
		if isNative && block.Backup != before.Backup {
			disk.Layout{Format: native.Format, Backup: block.Backup}.Validate(q.Diagnostics, block.path())
		}
		if isNative && (block.ProfileID != before.ProfileID || block.StorageDomainID != before.StorageDomainID) {
			if err := checkProfile(ctx, q.engine, q.Change, block, native.after(block).StorageDomainID); err != nil {
				return err
			}
		}
		if block.DiskID.IsKnown() && before.DiskID.IsNull() {
			if _, err := q.Disks.Get(ctx, block.key()); errors.Is(err, client.ErrNotFound) {
				q.unknownDisk(block)
			} else if err != nil {
				return err
			}
		}
	}
	return q.attachmentsFit(ctx)
}

// attachmentsFit checks the blocks together with what they leave alone.
func (q *inquiry) attachmentsFit(ctx context.Context) error {
	var bootable []string
	outcome := targetsOf(q.Change, q.Prior).over(q.Prior)
	for id, settings := range outcome {
		if block, isNamed := q.blockOn(id); isNamed {
			settings.Validate(q.Diagnostics, block.path())
		}
		if settings.Bootable.Get() {
			bootable = append(bootable, id)
		}
	}
	return q.oneBoots(ctx, bootable)
}

// blockOn returns the planned block that names a disk, by one of the keys of attachmentTargets.
func (q *inquiry) blockOn(id string) (Attachment, bool) {
	for _, block := range q.Planned.blocks() {
		if block.targetIn(q.Prior) == id {
			return block, true
		}
	}
	return Attachment{}, false
}
