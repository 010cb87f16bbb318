package client

import (
	"context"
	"errors"
	"time"
)

// coldRebootWindow is how long a VM may be down between the halves of a reboot.
const coldRebootWindow = 2 * time.Minute

// RebootVM reboots a VM that is up, and waits until it is up again. With settings
// staged for its next run, the engine shuts it down and starts it instead.
// seen is told each status on the way.
func (c *Client) RebootVM(ctx context.Context, vm *VM, seen func(VMStatus)) error {
	ctx = Correlate(ctx)
	if err := c.act(ctx, path("vms", vm.ID, "reboot"), action{}, c.hasBegun(vm)); err != nil {
		return err
	}
	lastAlive := time.Now()
	after, err := c.WaitVM(ctx, vm.ID, "the VM to come back", func(now *VM) (bool, error) {
		if seen(now.Status); now.Status != VMDown {
			lastAlive = time.Now()
			return !now.Status.IsPassing(), nil
		}
		gaveUp := c.complaints(ctx).include(eventFailedToRun, eventFailedToRunStateless)
		if gaveUp || time.Since(lastAlive) > coldRebootWindow {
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

// MigrateVM moves a running VM to a host, or to the engine's choice for "", and returns it as it then is.
func (c *Client) MigrateVM(ctx context.Context, vm *VM, hostID string, force bool, seen func(VMStatus)) (*VM, error) {
	ctx = Correlate(ctx)
	request := action{Force: force}
	if hostID != "" {
		request.Host = &Ref{hostID}
	}
	if err := c.act(ctx, path("vms", vm.ID, "migrate"), request, c.hasBegun(vm)); err != nil {
		return nil, err
	}
	// The engine may try one host after another, and between two the VM is up where it was.
	lastBusy := time.Now()
	return c.WaitVM(ctx, vm.ID, "the VM to migrate", func(now *VM) (bool, error) {
		if seen(now.Status); now.Status.IsPassing() {
			lastBusy = time.Now()
			return false, nil
		}
		if now.Host != nil && now.Host.ID != vm.Host.RefID() {
			return true, nil
		}
		state, err := c.progress(ctx)
		switch {
		case err != nil:
			return false, err
		case state == running:
			lastBusy = time.Now()
		case vm.Host == nil && !now.Status.IsOff() && len(c.complaints(ctx)) == 0: // this user is not shown hosts
			return true, nil
		case state == failed || time.Since(lastBusy) > settleWindow:
			return false, c.Explain(ctx, errors.New("it did not reach another host, and is now "+string(now.Status)))
		}
		return false, nil
	})
}

// hasBegun looks up an action whose reply was lost. Its job shows one that is already over.
func (c *Client) hasBegun(before *VM) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		now, err := c.VM(ctx, before.ID, VMParts{})
		if err != nil || now.Status != before.Status || now.Host.RefID() != before.Host.RefID() {
			return err == nil, err
		}
		state, err := c.progress(ctx)
		return state != unseen, err
	}
}
