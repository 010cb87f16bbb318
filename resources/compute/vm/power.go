package vm

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const defaultShutdownTimeout, defaultAddressTimeout = 5 * time.Minute, 10 * time.Minute

// starter starts a VM, and waits for its address.
type starter struct{ *job }

// starts reports whether the plan showed a start.
func (j starter) starts() bool {
	return j.Planned.PowerState.Get() == up && (j.unfinished || j.Prior.PowerState.Get() != up ||
		j.Prior.memo.WasRunning || len(j.Planned.memo.Restart) > 0)
}

func (j starter) start(ctx context.Context) error {
	if j.starts() && (j.vm.Status.IsOff() || j.vm.Status == compute.VMSuspended) {
		return j.boot(ctx)
	}
	j.State.memo.WasRunning = false
	return nil
}

func (j starter) boot(ctx context.Context) error {
	if j.vm.IsStateless() { // it would not keep a protection that came later
		if err := j.protect(ctx); err != nil {
			return err
		}
	}
	// The guest asks for its address long before the VM is up. A failure here shows in the second repair.
	launched := func() { _ = nicEditor(j).repairPorts(ctx, new(schema.Diagnostics)) }
	if err := j.VMs.Start(ctx, j.id, j.firstBoot && j.Planned.Initialization.IsKnown(), launched); err != nil {
		return lifecycle.While("starting it", err)
	}
	j.booted, j.State.memo.WasRunning, j.vm.HasNextRun = true, false, j.vm.HasNextRun && j.vm.Status == compute.VMSuspended
	j.vm.Status, j.State.PowerState = compute.VMUp, schema.Known(up)
	return nicEditor(j).repairPorts(ctx, j.Diagnostics) // the engine may have tried a second host
}

// shutDown stops a VM as its settings allow, and has the state remember that it ran.
func shutDown(ctx context.Context, e engine, a *lifecycle.Apply[Model], rules Model, vm *compute.VM) error {
	// Only now is the status read: in any but up, the engine takes a shutdown for a power cut.
	vm, err := e.VMs.Settled(ctx, vm.ID, compute.VMParts{})
	if err != nil || vm.Status.IsOff() {
		return lifecycle.While("reading it", err)
	}
	if vm.Status != compute.VMUp && !rules.ForceStop.Get() {
		return lifecycle.Blame(attr.ForceStop, fmt.Errorf("it is %s, so its guest cannot be asked to shut down. "+
			"Resume or stop it yourself, or apply force_stop = true", vm.Status))
	}
	a.State.memo.WasRunning = vm.Status != compute.VMSuspended
	if vm.Status != compute.VMUp {
		return lifecycle.While("powering it off", e.VMs.PowerOff(ctx, vm.ID))
	}
	// From here on, giving up at the operation's timeout would leave the VM to go off unseen.
	asking, cancel := a.Recovery()
	defer cancel()
	if err := e.VMs.AskShutdown(asking, vm.ID); err != nil {
		return lifecycle.While("asking it to shut down", err)
	}
	limit := schema.DurationOf(rules.ShutdownTimeout, defaultShutdownTimeout)
	patience, cancel := a.Overtime(limit)
	defer cancel()
	switch err := e.VMs.AwaitDown(patience, vm.ID); {
	case err == nil || !errors.Is(patience.Err(), context.DeadlineExceeded):
		return err
	case rules.ForceStop.Get() && ctx.Err() == nil:
		a.Warnf(attr.ForceStop, "VM powered off",
			"The guest of VM %s did not shut down within %s, so its power was cut.", rules.label(vm.ID), limit)
		return lifecycle.While("powering it off", e.VMs.PowerOff(ctx, vm.ID))
	default:
		return lifecycle.Blame(attr.ShutdownTimeout,
			fmt.Errorf("its guest did not shut down within %s, and was left running, though it may yet go down. "+
				"Check that it has a guest agent or handles ACPI, raise shutdown_timeout, "+
				"or apply force_stop = true to cut the power", limit))
	}
}

var addressKinds = map[string]func(netip.Addr) bool{"ipv4": netip.Addr.Is4, "ipv6": netip.Addr.Is6, "any": netip.Addr.IsValid}

func (j starter) hasAddress(ctx context.Context, vmID string) (bool, error) {
	nics, err := j.NICs.List(ctx, vmID)
	return slices.ContainsFunc(addressesOf(nics), addressKinds[j.Planned.WaitForIP.Get()]), err
}

func (j starter) awaitAddress(ctx context.Context) error {
	kind := j.Planned.WaitForIP.Get()
	if kind == "" || j.vm.Status != compute.VMUp || !j.booted && !j.unfinished && !j.Changed(attr.NICs, attr.WaitForIP) {
		return nil
	}
	limit := schema.DurationOf(j.Planned.WaitForIPTimeout, defaultAddressTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errors.New("none came within "+limit.String()+" (wait_for_ip_timeout)"))
	defer cancel()
	err := j.Wait(ctx, "an address ("+kind+")", func() (bool, error) {
		ready, err := j.hasAddress(ctx, j.id)
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return ready, err
	})
	if err == nil {
		return nil
	}
	j.State.WaitForIP = schema.String{} // so that the next apply waits again
	return lifecycle.Blame(attr.WaitForIP, fmt.Errorf("%w. The VM is running; check that its guest agent is, "+
		"and that the network gives it an address", err))
}
