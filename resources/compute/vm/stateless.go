package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/schema"
)

// The shutdown of a stateless VM undoes nearly all that was changed while it ran. So it
// has a course of its own: stop, wait for the engine's undo, change, start.

// stateless says what becomes of the disks that a stateless VM does not own.
func (q *inquiry) stateless(ctx context.Context) error {
	if q.Config.Stateless.IsUnknown() && q.Prior.ID.IsKnown() {
		q.Warnf(attr.Stateless, "The guest's writes may be discarded", "stateless of VM %s is not known yet. If it turns out true, "+
			"each shutdown destroys all that the guest has written to its disks since it started.", q.Prior.label(""))
	}
	if !q.goal.Stateless.Or(q.goal.memo.Stateless) {
		return q.warnOfDetaching(ctx)
	}
	if q.Changed(attr.Stateless) && q.Prior.ID.IsKnown() {
		q.Warnf(attr.Stateless, "The guest's writes will be discarded", "From its next start, each shutdown of VM %s destroys "+
			"all that the guest has written to its disks since it started, also to those of other resources.", q.Prior.label(""))
	}
	if q.goal.HighAvailability.Get() && q.Changed(attr.HighAvailability, attr.Stateless) {
		q.Errorf(attr.HighAvailability, contradiction, "The VM is stateless, and the engine starts no "+
			"stateless VM that is highly available. Remove high_availability, or make the VM keep its state.")
	}
	late, err := q.lateDisks(ctx)
	for _, block := range q.Planned.Attachments.Items() {
		isNew := q.Prior.block(block.key()).DiskID.IsNull() || slices.Contains(late, block.key())
		if !block.DiskID.IsNull() && isNew {
			q.Warnf(block.path(), "The VM is stateless", "Each shutdown of VM %s discards what the guest has written to "+
				"the disk in this disk_attachment since the start, unless that disk is shareable.", q.Planned.label(""))
		}
	}
	return errors.Join(err, q.warnOfDetaching(ctx))
}

// warnOfDetaching is for the disks that no block brings back after the shutdown.
func (q *inquiry) warnOfDetaching(ctx context.Context) error {
	if !q.Prior.memo.Stateless || !stops(q.Change) {
		return nil
	}
	late, err := q.lateDisks(ctx)
	if late = slices.DeleteFunc(late, func(id string) bool { return q.Planned.block(id).DiskID.IsKnown() }); len(late) > 0 {
		q.Warnf(attr.PowerState, "Disks will be detached", "Disk %s was attached after the stateless VM %s "+
			"started, so the engine detaches it at the shutdown. Its data stays.", schema.Join(late), q.Prior.label(""))
	}
	return err
}

// lateDisks lists the disks that the shutdown in this change will detach, if there is one.
func (q *inquiry) lateDisks(ctx context.Context) ([]string, error) {
	if !shutsDown(q.Change) {
		return nil, nil
	}
	kept, err := q.VMs.StatelessDisks(ctx, q.Prior.ID.Get())
	if err != nil {
		return nil, err
	}
	return without(q.Prior.attachedIDs(), kept...), nil
}
