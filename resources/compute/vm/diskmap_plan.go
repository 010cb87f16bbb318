package vm

import (
	"slices"

	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

const twoBlocks = "One disk is named twice"

func validateEntries(config Model, d *schema.Diagnostics) {
	for _, key := range config.DiskMap.Keys() {
		path := schema.At(attr.DiskMap).Key(key)
		if !format.IsName(key, 255) || recycle.Holds(key) {
			d.Errorf(path, "Invalid disk alias", `The key of %s must be from 1 to 255 letters, digits, ".", "_" and "-", `+
				"and not the name of a disk in the recycle bin.", path)
		}
		if slices.ContainsFunc(config.Attachments.Items(), func(block Attachment) bool { return block.Alias == schema.Known(key) }) {
			d.Errorf(path, twoBlocks, "Both disk and a disk_attachment name %q. Move the block's settings into disk, "+
				"and remove the block; that changes nothing on the engine.", key)
		}
	}
}

// planEntries brings disks in line with the keys that come and go, and says what becomes of the data.
func planEntries(p *lifecycle.Plan[Model]) {
	if !p.Prior.Disks.IsKnown() {
		return
	}
	for _, entry := range p.Planned.entries() {
		planEntry(p, entry)
	}
	for _, entry := range droppedEntries(&p.Change) {
		planRemoval(p, entry)
	}
	if p.Planned.DiskMap.IsUnknown() && slices.ContainsFunc(p.Prior.entries(), func(e Attachment) bool { return canRetire(&p.Change, e) }) {
		p.Warnf(attr.DiskMap, "Disks may be removed", "The disk map of VM %s is not known yet. A disk whose key it turns out to lack "+
			`goes to the recycle bin or, with on_removal = "delete", is deleted.`, p.Prior.label(""))
	}
	mayBeKept := len(retiredEntries(&p.Change)) > 0 && declared.Unknown(p.Planned).Has(attr.Attachments)
	if p.Planned.hasUnknownEntry() || mayBeKept {
		p.Planned.Disks.SetUnknown()
	}
}

func planEntry(p *lifecycle.Plan[Model], entry Attachment) {
	key, id := entry.key(), p.Prior.diskOf(entry)
	native, isNative := p.Prior.Disks.Items()[key]
	// A disk that was made for the key, and that the state has lost, is taken back.
	foreign := slices.DeleteFunc(without(p.Prior.aliased(key), p.Prior.nativeIDs()...), func(id string) bool {
		return p.Prior.memo.Attached[id].Made && p.Planned.block(id).DiskID.IsNull()
	})
	switch renamed := only(p.Prior.aliased(key), p.Prior.nativeIDs()...); {
	case isNative && p.Planned.block(id).DiskID.IsKnown():
		p.Errorf(entry.path(), twoBlocks, "%s and a disk_attachment both name disk %s. Remove the block.", entry.path(), id)
	case isNative:
		refuseReshaping(p, entry, native.Format)
		leaveProfile(p, entry, native.StorageDomainID)
	case id != "": // it claims the disk
	case len(renamed) > 0:
		p.Errorf(entry.path(), "Another disk has this alias", "Disk %s of VM %s was renamed to %q, and keeps its first key, "+
			"which disks shows. Use that key, or choose another for a new disk.", renamed[0], p.Prior.label(""), key)
	case len(foreign) > 0:
		p.Errorf(entry.path(), "Another disk has this alias", "VM %s already has a disk %q (%s) that is not its own, and so must "+
			"outlive it. Choose another key, or manage that disk as a zvirt_disk.", p.Prior.label(""), key, foreign[0])
	case p.Planned.Disks.IsKnown():
		p.Planned.Disks = p.Planned.Disks.With(key, openDisk(schema.Unknown[string]()))
	}
}

// openDisk is a native disk whose facts only the apply learns.
func openDisk(id schema.String) NativeDisk {
	open := schema.Unknown[string]()
	return NativeDisk{id, open, open, schema.Unknown[int64]()}
}

// leaveProfile drops a profile that an import has found, when its disk moves to a domain that lacks it.
func leaveProfile(p *lifecycle.Plan[Model], entry Attachment, from schema.String) {
	to := entry.StorageDomainID
	if !entry.ProfileID.IsKnown() || !p.Config.block(entry.key()).ProfileID.IsNull() || to.IsNull() || to == from {
		return
	}
	if entry.ProfileID = (schema.String{}); to.IsUnknown() {
		entry.ProfileID.SetUnknown()
	}
	p.Planned.DiskMap = p.Planned.DiskMap.With(entry.key(), entry)
}

func refuseReshaping(p *lifecycle.Plan[Model], entry Attachment, present schema.String) {
	actual := Attachment{Format: present}
	if attached, isKnown := p.Prior.memo.Attached[p.Prior.diskOf(entry)]; isKnown {
		actual.Sparse = schema.Known(attached.Sparse)
	}
	asked := entrySchema.Pick(entry.askedOver(p.Prior.block(entry.key())), entrySchema.NotNull(actual))
	for _, a := range entrySchema.Unmet(asked, actual) {
		p.Errorf(entry.path().At(a), "A disk keeps its format", "%s is chosen when the disk is made, and disk %q of VM %s has another. "+
			"Undo the change. To get such a disk, add one under a new key, copy the data in the guest, and then remove this key.",
			entry.path().At(a), entry.key(), p.Prior.label(""))
	}
}

func planRemoval(p *lifecycle.Plan[Model], entry Attachment) {
	key, id, name := entry.key(), p.Prior.diskOf(entry), p.Prior.label("")
	switch {
	case !canRetire(&p.Change, entry):
		if p.Prior.memo.Attached[id].Made || entry.OnRemoval.Get() == deleteOnRemoval {
			p.Warnf(attr.DiskMap, "Disk stays attached", "Disk %q of VM %s came with its template or with an import, "+
				"so it only stops being managed here. It is still deleted with the VM.", key, name)
		}
		return
	case p.Planned.block(id).DiskID.IsKnown():
		p.Errorf(attr.DiskMap, twoBlocks, "Removing the key %q takes disk %s from VM %s, and a disk_attachment names it. "+
			"Remove the key first, in an apply of its own.", key, id, name)
	case (p.Prior.memo.Stateless || p.Planned.Stateless.Get()) && p.Planned.PowerState.Get() == up:
		p.Errorf(attr.DiskMap, "A stateless VM changes only while it is down", "VM %s is stateless, and cannot lose disk %q "+
			`while it runs. Set power_state = "down" in the same edit.`, name, key)
	case entry.OnRemoval.Get() == deleteOnRemoval:
		p.Warnf(attr.DiskMap, "Data will be destroyed", `Disk %q (%s) of VM %s is deleted, since its key is gone and it had `+
			`on_removal = "delete". To keep the data, put the key back.`, key, id, name)
	default:
		p.Planned.memo.Recycles = append(p.Planned.memo.Recycles, key)
		p.Warnf(attr.DiskMap, "Disk goes to the recycle bin", "Disk %q (%s) is detached from VM %s and kept in the recycle bin. "+
			"Putting the key back restores it. Under another key, a disk starts empty.", key, id, name)
	}
	if p.Planned.Disks.IsKnown() {
		p.Planned.Disks = p.Planned.Disks.Without(key)
	}
}

// refuseUnrecycled is for the second plan of a -replace, whose first has promised to keep the disks of removed keys.
func refuseUnrecycled(p *lifecycle.Plan[Model]) {
	if keys := p.Prior.memo.Recycles; len(keys) > 0 && !p.Planned.Keeps(false) {
		p.Errorf(attr.DiskMap, "A removed disk would be destroyed", "This plan replaces VM %s, which deletes its disks, "+
			"also those of the removed key %s. Remove the key in an apply of its own first, which puts the disk in the recycle bin.",
			p.Planned.label(p.Predecessor), schema.Join(keys))
	}
}
