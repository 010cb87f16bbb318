package vm

import (
	"maps"
	"slices"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/schema"
)

// attachmentTargets says how disks, by id, should be attached. Nil means not at all. A disk that is yet to be made goes by its key.
type attachmentTargets map[string]*attachment.Settings

// unplugged is a disk that the guest does not see, and that leaves the boot flag to another.
var unplugged = attachment.Settings{Active: schema.Known(false), Bootable: schema.Known(false)}

// targetIn returns the block's key among the targets for a state, or "" if that is not known.
func (a Attachment) targetIn(state Model) string {
	if id := state.diskOf(a); id != "" || !a.isEntry || !state.Disks.IsKnown() {
		return id
	}
	return a.key()
}

// targetsOf returns what a change asks of the attachments. state tells which disk an alias names.
func targetsOf(c *lifecycle.Change[Model], state Model) attachmentTargets {
	return targetsIn(diskLists, c, state)
}

// targetsIn is targetsOf for the blocks of some lists.
func targetsIn(lists schema.Fields, c *lifecycle.Change[Model], state Model) attachmentTargets {
	targets := attachmentTargets{}
	for _, block := range c.Prior.Attachments.Items() {
		if lists.Has(attr.Attachments) && block.DiskID.IsKnown() && c.Owns(block.path()) && c.Planned.block(block.key()).DiskID.IsNull() {
			targets[block.key()] = nil
		}
	}
	for _, entry := range retiredEntries(c) {
		if id := c.Prior.diskOf(entry); lists.Has(attr.DiskMap) && state.attached(id) != nil {
			targets[id] = &unplugged
		}
	}
	for _, block := range c.Planned.blocks() {
		switch id := block.targetIn(state); {
		case id == "" || !lists.Has(block.list()):
		case state.attached(id) == nil || block.isEntry && c.Prior.diskOf(block) != id:
			targets[id] = &block.Settings
		default:
			targets[id] = new(block.askedOver(c.Prior.block(block.key())).Settings)
		}
	}
	return targets
}

// editedLists returns the lists whose change may reach the engine. That of on_removal does not, nor does a block
// that only moves to the other list, or only stops being managed.
func editedLists(c *lifecycle.Change[Model]) schema.Fields {
	edited := declared.Unknown(c.Planned).Only(diskLists)
	for _, block := range c.Planned.blocks() {
		if len(entrySchema.NotNull(block.askedOver(c.Prior.block(block.key()))).Without(entryAttr.OnRemoval)) > 0 {
			edited = edited.With(block.list())
		}
	}
	return edited.With(diskLists.Where(func(list *schema.Attribute) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(targetsIn(schema.FieldsOf(list), c, c.Prior))), leaves)
	})).Only(c.Changes())
}

// leaves reports whether a target takes its disk from the VM.
func leaves(want *attachment.Settings) bool { return want == nil || want == &unplugged }

// over returns how all disks of the state m are attached once the targets are reached.
func (t attachmentTargets) over(m Model) map[string]attachment.Settings {
	outcome := map[string]attachment.Settings{}
	for id := range m.memo.Attached {
		outcome[id] = *m.attached(id)
	}
	for id, want := range t {
		if want == nil {
			delete(outcome, id)
		} else {
			outcome[id] = want.Over(outcome[id])
		}
	}
	return outcome
}

// needDown reports whether any target is beyond the running VM m.
func (t attachmentTargets) needDown(m Model) bool {
	for id, want := range t {
		if attachment.NeedsDown(m.attached(id), want) {
			return true
		}
	}
	return false
}

// add reports whether the VM m gets a disk.
func (t attachmentTargets) add(m Model) bool {
	return len(without(slices.Collect(maps.Keys(t.over(m))), m.attachedIDs()...)) > 0
}

// unplug reports whether the guest loses a disk, which it should get to unmount if it is shut down anyway.
func (t attachmentTargets) unplug(m Model) bool {
	outcome := t.over(m)
	return slices.ContainsFunc(m.attachedIDs(), func(id string) bool { return m.memo.Attached[id].Active && !outcome[id].Active.Get() })
}

// unknownDisksNeedDown takes a disk that is not known yet for a new one, or for any whose block seems to go.
func unknownDisksNeedDown(list schema.Field, c *lifecycle.Change[Model]) bool {
	if schema.FieldsOf(list).Has(attr.DiskMap) {
		return c.Planned.hasUnknownEntry()
	}
	return c.Planned.Attachments.HasUnknown() || slices.ContainsFunc(c.Planned.Attachments.Items(), func(block Attachment) bool {
		takesOver := func(old Attachment) bool {
			goes := old.DiskID.IsKnown() && c.Planned.block(old.key()).DiskID.IsNull()
			return goes && attachment.NeedsDown(c.Prior.attached(old.key()), &block.Settings)
		}
		return block.Alias.IsUnknown() || block.DiskID.IsUnknown() &&
			(attachment.NeedsDown(nil, &block.Settings) || slices.ContainsFunc(c.Prior.Attachments.Items(), takesOver))
	})
}
