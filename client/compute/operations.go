package compute

import (
	"context"
	"errors"
	"time"

	"terraform-provider-zvirt/client"
)

// coldRebootWindow is how long a VM may be down between the halves of a reboot.
const coldRebootWindow = 2 * time.Minute

// afterMigrationWindow is how long the engine's job may go on once the VM has arrived.
const afterMigrationWindow = time.Minute

// Reboot reboots a VM that is up, and waits until it is up again. With settings
// staged for its next run, the engine shuts it down and starts it instead.
// seen is told each status on the way.
func (c VMs) Reboot(ctx context.Context, vm *VM, seen func(VMStatus)) error {
	ctx = client.Correlate(ctx)
	if err := client.Act(ctx, c, client.Path("vms", vm.ID, "reboot"), client.Action{}, c.hasBegun(vm)); err != nil {
		return err
	}
	lastAlive := c.Now()
	after, err := c.Watch(ctx, vm.ID, "the VM to come back", func(now *VM) (bool, error) {
		if seen(now.Status); now.Status != VMDown {
			lastAlive = c.Now()
			return !now.Status.IsPassing(), nil
		}
		gaveUp := c.Complaints(ctx).Include(eventFailedToRun, eventFailedToRunStateless)
		if gaveUp || c.Since(lastAlive) > coldRebootWindow {
			return false, c.Explain(ctx, errors.New("it went down and did not start again, so it is now off"))
		}
		return false, nil
	})
	switch {
	case err != nil:
		return err
	case after.Status != VMUp:
		return c.Explain(ctx, errors.New("it came back as "+string(after.Status)))
	case vm.HasNextRun && after.HasNextRun:
		return c.Explain(ctx, errors.New("the guest did not shut down, so it still runs with its old settings"))
	}
	return nil
}

// Migrate moves a running VM to a host, or to the engine's choice for "", and returns it as it then is.
func (c VMs) Migrate(ctx context.Context, vm *VM, hostID string, force bool, seen func(VMStatus)) (*VM, error) {
	ctx = client.Correlate(ctx)
	request := client.Action{Force: force}
	if hostID != "" {
		request.Host = &client.Ref{ID: hostID}
	}
	if err := client.Act(ctx, c, client.Path("vms", vm.ID, "migrate"), request, c.hasBegun(vm)); err != nil {
		return nil, err
	}
	// The engine may try one host after another, and between two the VM is up where it was.
	lastBusy := c.Now()
	return c.Watch(ctx, vm.ID, "the VM to migrate", func(now *VM) (bool, error) {
		if seen(now.Status); now.Status.IsPassing() {
			lastBusy = c.Now()
			return false, nil
		}
		state, err := c.Progress(ctx)
		switch {
		case err != nil:
			return false, err
		case now.Host != nil && now.Host.ID != vm.Host.RefID(): // its job still has the SDN ports to rewrite
			return state != client.Running || c.Since(lastBusy) > afterMigrationWindow, nil
		case state == client.Running:
			lastBusy = c.Now()
		case vm.Host == nil && !now.Status.IsOff() && len(c.Complaints(ctx)) == 0: // this user is not shown hosts
			return true, nil
		case state == client.Failed || c.Since(lastBusy) > client.SettleWindow:
			return false, c.Explain(ctx, errors.New("it did not reach another host, and is now "+string(now.Status)))
		}
		return false, nil
	})
}

// hasBegun looks up an action whose reply was lost. Its job shows one that is already over.
func (c VMs) hasBegun(before *VM) client.Landed {
	return func(ctx context.Context) (bool, error) {
		now, err := c.Get(ctx, before.ID, VMParts{})
		if err != nil || now.Status != before.Status || now.Host.RefID() != before.Host.RefID() {
			return err == nil, err
		}
		state, err := c.Progress(ctx)
		return state != client.Unseen, err
	}
}
