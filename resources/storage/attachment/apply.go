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
	return change(ctx, e, a.Planned, &a.Planned.Settings)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	want := a.Delta().Settings
	return change(ctx, e, a.Prior, &want)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return client.UnlessGone(change(ctx, e, a.Prior, nil))
}

func change(ctx context.Context, e engine, m model, want *Settings) error {
	unlock, err := e.VMs.Lock(ctx, m.VMID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	vm, err := e.VMs.Settled(ctx, m.VMID.Get(), compute.VMParts{Hardware: true})
	if err != nil {
		return lifecycle.Blame(attr.VMID, lifecycle.While("reading VM "+m.VMID.Get(), err))
	}
	have := Of(vm, m.DiskID.Get())
	if have != nil && want == nil {
		have.Bootable = schema.Known(false) // a destroy reaches the attachment before it stops the VM, and its plan has warned
	}
	if !vm.Status.IsOff() && NeedsDown(have, want) {
		return errNeedsDown
	}
	if undone, err := disk.IsUndoneBy(ctx, e.VMs, vm, m.DiskID.Get()); err != nil || undone {
		return cmp.Or(err, errStateless)
	}
	return Converge(ctx, e.Attachments, vm, m.DiskID.Get(), want)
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
		full := want.Over(Settings{Interface: schema.Known(DefaultInterface), Active: schema.Known(true)})
		return lifecycle.While("attaching disk "+diskID, attachments.Attach(ctx, vm.ID, diskID, full.toEngine()))
	}
	goal := want.Over(*have)
	// The engine plugs before it changes the rest, and then refuses that change.
	unplugged := goal
	unplugged.Active = schema.Known(have.Active.Get() && goal.Active.Get())
	for _, next := range []Settings{unplugged, goal} {
		if next != *have {
			if err := attachments.Update(ctx, vm.ID, diskID, next.toEngine()); err != nil {
				return lifecycle.While("changing the attachment of disk "+diskID, err)
			}
		}
		have = &next
	}
	return nil
}
