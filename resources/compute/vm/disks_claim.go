package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// The native disks of an imported VM are told by its template. Where that is gone, the manifest
// tells them: a block that is added with a disk's alias claims the disk, and the plan says so.

const unknownNative = "Not a disk of the template"

// aliased returns the ids of the attached disks that have an alias in the state m.
func (m Model) aliased(alias string) []string {
	return slices.DeleteFunc(m.attachedIDs(), func(id string) bool { return m.memo.Attached[id].Alias != alias })
}

// claimedBy returns the id of the disk that a planned block would claim from the state m, or "".
func (m Model) claimedBy(block Attachment) string {
	_, isNative := m.Disks.Items()[block.key()]
	ids := m.aliased(block.key())
	if !m.Imported.Get() || !m.Disks.IsKnown() || !block.Alias.IsKnown() || isNative || m.block(block.key()).Alias.IsKnown() ||
		len(ids) != 1 || slices.Contains(m.nativeIDs(), ids[0]) {
		return ""
	}
	return ids[0]
}

// planClaim adds the disk that a block claims, if any, to the planned native disks.
func planClaim(p *lifecycle.Plan[Model], block Attachment) {
	id := p.Prior.claimedBy(block)
	if id == "" {
		return
	}
	if p.Planned.block(id).DiskID.IsKnown() {
		p.Errorf(block.path(), contradiction, "Disk %s is named twice, by alias and by disk_id. Remove one.", id)
		return
	}
	p.Planned.Disks = p.Planned.Disks.With(block.key(), openDisk(schema.Known(id)))
	p.Warnf(block.path(), "Disk taken for the VM's own", "No template shows that disk %q (%s) came with the imported VM %s, "+
		"so the manifest's word is taken for it. From this apply on, the disk is deleted with the VM. "+
		"If it must outlive the VM, name it by disk_id instead.", block.key(), id, p.Prior.label(""))
}

// recordClaims comes before the steps, which find a block's disk among the native ones.
func recordClaims(a *lifecycle.Apply[Model]) {
	for _, block := range a.Planned.blocks() {
		if id := a.Prior.claimedBy(block); id != "" {
			a.State.Disks = a.State.Disks.With(block.key(), NativeDisk{ID: schema.Known(id)})
		}
	}
}

// claim refuses one that the engine can disprove.
func (q *inquiry) claim(ctx context.Context, block Attachment) error {
	id := q.Prior.claimedBy(block)
	if id == "" {
		return nil
	}
	stored, err := q.Disks.Get(ctx, id)
	if err != nil {
		return client.UnlessGone(err)
	}
	disk.RefuseShrinking(q.Diagnostics, block.path().At(attachmentAttr.Size), block.key(), block.Size, client.Value(stored.Size))
	isForeign := client.Value(stored.Shareable)
	if source := q.Prior.TemplateID.Or(compute.BlankTemplateID); !isForeign && source != compute.BlankTemplateID {
		sources, err := q.Templates.Disks(ctx, source)
		if err = client.UnlessGone(err); err != nil {
			return err
		}
		isForeign = len(sources) > 0 && len(disk.Named(sources, block.key())) == 0
	}
	if isForeign {
		q.Errorf(block.path(), unknownNative, "VM %s has %v.", q.Prior.label(""), noNativeDisk(block, q.Prior))
	}
	return nil
}

// noNativeDisk says why a block's alias names none in a state, as it reads after "has".
func noNativeDisk(block Attachment, state Model) error {
	natives := "none is known to have come with its template"
	remedy := "Correct the alias in disk_attachment, or name another disk by disk_id"
	if keys := state.Disks.Keys(); len(keys) > 0 {
		natives = "its template gave it " + schema.Join(keys)
	}
	switch ids := without(state.aliased(block.key()), state.nativeIDs()...); {
	case len(ids) > 1 && state.Imported.Get():
		return fmt.Errorf("%d disks with alias %s, %s, and nothing tells which came with its template. "+
			"Give the others another alias in the portal, or name each by disk_id", len(ids), block.key(), schema.Join(ids))
	case len(ids) > 0:
		remedy = "Disk " + ids[0] + " has that alias: name it by disk_id, and to resize or delete it, import it as a zvirt_disk"
	}
	return errors.New("no disk of its own with alias " + block.key() + ": " + natives + ". " + remedy)
}
