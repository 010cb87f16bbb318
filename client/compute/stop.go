package compute

import (
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
)

// liveMove is in the description of the snapshot that the engine keeps while it moves a running VM's disk.
const liveMove = "Live Storage Migration"

// Idle reads a VM once a shutdown would cut no work short: it is settled, and none of its disks or snapshots is locked.
// holds, if given, is checked at each look. The VM is read last, so that its status is as fresh as can be.
func (c VMs) Idle(ctx context.Context, id string, holds client.Precondition) (vm *VM, err error) {
	lastBusy := c.Now()
	isIdle := func() (bool, error) {
		snapshots, err := client.List[Snapshot](ctx, c, client.Path("vms", id, "snapshots"), nil)
		if err != nil || slices.ContainsFunc(snapshots, Snapshot.isLocked) {
			lastBusy = c.Now()
			return false, err
		}
		if holds != nil {
			if err := holds(ctx); err != nil {
				return false, err
			}
		}
		if vm, err = c.Settled(ctx, id, VMParts{Hardware: true}); err != nil || vm.Status.IsOff() {
			return true, err
		}
		if slices.ContainsFunc(vm.Attachments.All(), isLocked) {
			lastBusy = c.Now()
			return false, nil
		}
		// A live move unlocks all between its stages. One that failed may have left its snapshot for good.
		isMoving := slices.ContainsFunc(snapshots, func(s Snapshot) bool { return strings.Contains(s.Description, liveMove) })
		return !isMoving || c.Since(lastBusy) > client.SettleWindow, nil
	}
	if idle, err := isIdle(); idle || err != nil {
		return vm, err
	}
	err = c.Wait(ctx, "the work on its disks and snapshots to end", isIdle)
	return vm, err
}

func isLocked(a storage.Attachment) bool { return client.Value(a.Disk).Status == storage.DiskLocked }

// AskShutdown asks the guest, once, to shut down. The VM must be up, which holds has to make sure of:
// in any other status, a second request included, the engine cuts the power instead.
func (c VMs) AskShutdown(ctx context.Context, id, reason string, holds client.Precondition) error {
	landed := c.shows(id, func(vm *VM) bool {
		return vm.Status.IsOff() || vm.Status == VMPoweringDown || reason != "" && client.Value(vm.StopReason) == reason
	})
	return client.Act(ctx, client.Provided(c, holds), client.Path("vms", id, "shutdown"), client.Action{Reason: reason}, landed)
}

// PowerOff cuts a VM's power and waits until it is down.
func (c VMs) PowerOff(ctx context.Context, id, reason string) error {
	landed := c.shows(id, func(vm *VM) bool { return vm.Status.IsOff() })
	if err := client.Act(ctx, c, client.Path("vms", id, "stop"), client.Action{Reason: reason}, landed); err != nil {
		return err
	}
	return c.AwaitDown(ctx, id)
}

// AwaitDown waits until a VM is down.
func (c VMs) AwaitDown(ctx context.Context, id string) error {
	_, err := c.Watch(ctx, id, "the VM to stop", func(vm *VM) (bool, error) { return vm.Status == VMDown, nil })
	return err
}

func (c VMs) shows(id string, wanted func(*VM) bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		vm, err := c.Get(ctx, id, VMParts{})
		return err == nil && wanted(vm), err
	}
}
