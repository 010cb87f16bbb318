package vm

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/attachment"
	"terraform-provider-zvirt/schema"
)

// The shutdown of a stateless VM undoes nearly all that was changed while it ran. So it
// has a course of its own: stop, wait for the engine's undo, change, start.

// undoneByShutdown names the changes that a VM running stateless would take, and then lose.
func undoneByShutdown(c *resources.Change[Model]) []string {
	names := only(declared.Changed(c.Prior, c.Planned), union(settings, "disk_attachment")...)
	if len(editedNICs(c)) > 0 || c.Planned.NICs.IsUnknown() {
		names = append(names, "nic")
	}
	if c.Prior.memo.Group != groupAfter(c) || c.Planned.RestartGroup.IsUnknown() {
		names = append(names, "restart_group")
	}
	return names
}

// refuseStateless is for the policies that allow no restart. Staging is of no use, since the undo comes after it.
func refuseStateless(p *resources.Plan[Model], edited []string) {
	p.Errorf(schema.At(edited[0]), "A stateless VM changes only while it is down",
		"VM %s runs stateless, so its next shutdown would undo the change to %s. Undo the change, or let the VM be "+
			`restarted with restart_policy = "auto", or stop it with power_state = "down".`,
		p.Prior.label(""), resources.List(edited))
}

// stateless says what becomes of the disks that a stateless VM does not own.
func (q *inquiry) stateless(ctx context.Context) error {
	if !q.goal.memo.Stateless {
		return nil
	}
	if q.goal.HighAvailability.Get() && q.Changed("high_availability") {
		q.Errorf(schema.At("high_availability"), contradiction, "The VM is stateless, and the engine starts no "+
			"stateless VM that is highly available. Remove high_availability, or make the VM keep its state.")
	}
	late, err := q.lateDisks(ctx)
	for _, block := range q.Planned.Attachments.Items() {
		isNew := q.Prior.block(block.key()).DiskID.IsNull() || slices.Contains(late, block.key())
		if late = without(late, block.key()); !block.DiskID.IsNull() && isNew {
			q.Warnf(block.path(), "The VM is stateless", "Each shutdown of VM %s discards what the guest has written to "+
				"the disk in this disk_attachment since the start, unless that disk is shareable.", q.Planned.label(""))
		}
	}
	if len(late) > 0 && stops(q.Change) {
		q.Warnf(schema.At("power_state"), "Disks will be detached", "Disk %s was attached after the stateless VM %s "+
			"started, so the engine detaches it at the shutdown. Its data stays.", resources.List(late), q.Prior.label(""))
	}
	return err
}

// lateDisks lists the disks that the shutdown in this change will detach, if there is one.
func (q *inquiry) lateDisks(ctx context.Context) ([]string, error) {
	if !shutsDown(q.Change) {
		return nil, nil
	}
	kept, err := q.engine.StatelessDisks(ctx, q.Prior.ID.Get())
	if err != nil {
		return nil, err
	}
	return without(slices.Sorted(maps.Keys(q.Prior.memo.Attached)), kept...), nil
}

// reattach returns to a restarted stateless VM the disks that others had attached while it ran.
// It does so after the start, so that they stay out of the snapshot and keep what is written to them.
func (j *job) reattach(ctx context.Context, before checkpoint) error {
	if !before.stateless {
		return nil
	}
	if err := j.load(ctx); err != nil {
		return err
	}
	for _, id := range without(attachedIDs(before.vm), attachedIDs(j.vm)...) {
		if _, managed := before.attachments[id]; managed {
			continue
		}
		if err := attachment.Converge(ctx, j.engine, j.vm, id, attachment.Of(before.vm, id)); err != nil {
			return resources.While("it is running, but the shutdown detached a disk", err)
		}
	}
	return nil
}

// restoreNICs gives a stateless VM, in a rollback, the NICs that had been added while it ran.
func (j *job) restoreNICs(ctx context.Context, before checkpoint) error {
	if !before.stateless {
		return nil
	}
	had := nicsOf(before.vm.NICs.All())
	for _, name := range without(had.Keys(), nicsOf(j.vm.NICs.All()).Keys()...) {
		if err := j.addNIC(ctx, name, had.Items()[name]); err != nil {
			return onNIC("adding", name, err)
		}
	}
	return nil
}
