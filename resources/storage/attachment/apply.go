package attachment

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	_ = a.Made(a.Planned.DiskID.Get(), nil) // the id is the disk's, and the last look after a failure tells whether it exists
	vmID, diskID := a.Planned.VMID.Get(), a.Planned.DiskID.Get()
	if err := e.Mover.Reclaim(ctx, diskID, vmID); err != nil {
		return err
	}
	return e.Mover.change(ctx, vmID, diskID, &a.Planned.Settings, nil)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Mover.change(ctx, a.Prior.VMID.Get(), a.Prior.DiskID.Get(), new(a.Delta().Settings), nil)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if goesWithVM(e.Run, a) {
		return nil
	}
	return client.UnlessGone(e.Mover.change(ctx, a.Prior.VMID.Get(), a.Prior.DiskID.Get(), nil, a))
}

// change attaches a disk as wanted, or detaches it for nil. destroy is the attachment's own destroy, if this is that.
func (c Mover) change(ctx context.Context, vmID, diskID string, want *Settings, destroy *lifecycle.Apply[model]) error {
	unlock, err := c.VMs.Lock(ctx, vmID)
	if err != nil {
		return err
	}
	defer unlock()
	vm, err := c.VMs.Settled(ctx, vmID, compute.VMParts{Hardware: true})
	if err != nil {
		return lifecycle.Blame(attr.VMID, lifecycle.While("reading VM "+vmID, err))
	}
	have := Of(vm, diskID)
	if have != nil && destroy != nil {
		have.Bootable = schema.Known(false) // its plan has warned
	}
	if !vm.Status.IsOff() && NeedsDown(have, want) {
		return errNeedsDown
	}
	if undone, err := disk.IsUndoneBy(ctx, c.VMs, vm, diskID); err != nil || undone {
		return cmp.Or(err, errStateless)
	}
	if have != nil && destroy != nil {
		isDoomed := destroy.Destroys
		if destroy.Destroys(vmID) {
			isDoomed = destroy.TakesAlong
		}
		if err := c.DeleteSnapshots(ctx, vmID, []string{diskID}, isDoomed); err != nil && !client.IsDenied(err) {
			return err
		}
	}
	return Converge(ctx, c.Attachments, vm, diskID, want)
}

// Of returns how a disk is attached to a VM that was read with its hardware, or nil if it is not.
func Of(vm *compute.VM, diskID string) *Settings {
	if attachment := vm.Attachment(diskID); attachment != nil {
		return new(SettingsOf(*attachment))
	}
	return nil
}

// Converge attaches a disk with the settings that want has, or detaches it for nil. The caller holds the VM's lock.
func Converge(ctx context.Context, attachments storage.Attachments, vm *compute.VM, diskID string, want *Settings) error {
	have := Of(vm, diskID)
	switch {
	case have == nil && want == nil:
		return nil
	case want == nil:
		return lifecycle.While("detaching disk "+diskID, attachments.Detach(ctx, vm.ID, diskID))
	case have == nil:
		return lifecycle.While("attaching disk "+diskID, attachments.Attach(ctx, vm.ID, diskID, want.Over(Defaults).ToEngine()))
	}
	goal := want.Over(*have)
	// The engine plugs before it changes the rest, and then refuses that change.
	unplugged := goal
	unplugged.Active = schema.Known(have.Active.Get() && goal.Active.Get())
	for _, next := range []Settings{unplugged, goal} {
		if next != *have {
			if err := attachments.Update(ctx, vm.ID, diskID, next.ToEngine()); err != nil {
				return lifecycle.While("changing the attachment of disk "+diskID, err)
			}
		}
		have = &next
	}
	return nil
}
