package vm

import (
	"maps"
	"slices"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/attachment"
)

// attachmentTargets says how disks, by id, should be attached. Nil means not at all.
type attachmentTargets map[string]*attachment.Settings

// targetsOf returns what a change asks of the attachments. state tells which disk an alias names.
func targetsOf(c *lifecycle.Change[Model], state Model) attachmentTargets {
	targets := attachmentTargets{}
	for _, block := range c.Prior.Attachments.Items() {
		if block.DiskID.IsKnown() && c.Owns(block.path()) && c.Planned.block(block.key()).DiskID.IsNull() {
			targets[block.key()] = nil
		}
	}
	for _, block := range c.Planned.Attachments.Items() {
		asked := attachmentSchema.Pick(block, attachmentSchema.Changed(c.Prior.block(block.key()), block))
		if id := state.diskOf(block); id != "" && state.attached(id) == nil {
			targets[id] = &block.Settings
		} else if id != "" {
			targets[id] = &asked.Settings
		}
	}
	return targets
}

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
func unknownDisksNeedDown(c *lifecycle.Change[Model]) bool {
	return c.Planned.Attachments.HasUnknown() || slices.ContainsFunc(c.Planned.Attachments.Items(), func(block Attachment) bool {
		takesOver := func(old Attachment) bool {
			goes := old.DiskID.IsKnown() && c.Planned.block(old.key()).DiskID.IsNull()
			return goes && attachment.NeedsDown(c.Prior.attached(old.key()), &block.Settings)
		}
		return block.Alias.IsUnknown() || block.DiskID.IsUnknown() &&
			(attachment.NeedsDown(nil, &block.Settings) || slices.ContainsFunc(c.Prior.Attachments.Items(), takesOver))
	})
}
