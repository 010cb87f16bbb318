package vm

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

const defaultShutdownTimeout, defaultAddressTimeout = 5 * time.Minute, 10 * time.Minute

// starts reports whether the plan showed a start.
func (j *job) starts() bool {
	return j.Planned.PowerState.Get() == up && (j.unfinished || j.Prior.PowerState.Get() != up || j.Prior.memo.WasRunning || len(j.Planned.memo.Restart) > 0)
}

func (j *job) start(ctx context.Context) error {
	if j.starts() && (j.vm.Status.IsOff() || j.vm.Status == client.VMSuspended) {
		return j.boot(ctx)
	}
	j.State.memo.WasRunning = false
	return nil
}

func (j *job) boot(ctx context.Context) error {
	if j.vm.IsStateless() { // it would not keep a protection that came later
		if err := j.protect(ctx); err != nil {
			return err
		}
	}
	// The guest asks for its address long before the VM is up. A failure here shows in the second repair.
	launched := func() { _ = j.repairPorts(ctx, new(schema.Diagnostics)) }
	if err := j.engine.StartVM(ctx, j.id, j.firstBoot && j.Planned.Initialization.IsKnown(), launched); err != nil {
		return resources.While("starting it", err)
	}
	j.booted, j.State.memo.WasRunning, j.vm.HasNextRun = true, false, j.vm.HasNextRun && j.vm.Status == client.VMSuspended
	j.vm.Status, j.State.PowerState = client.VMUp, schema.Known(up)
	return j.repairPorts(ctx, j.Diagnostics) // the engine may have tried a second host
}

// shutDown stops a VM as its settings allow, and has the state remember that it ran.
func shutDown(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], rules Model, vm *client.VM) error {
	// Only now is the status read: in any but up, the engine takes a shutdown for a power cut.
	vm, err := engine.SettledVM(ctx, vm.ID, client.VMParts{})
	if err != nil || vm.Status.IsOff() {
		return resources.While("reading it", err)
	}
	if vm.Status != client.VMUp && !rules.ForceStop.Get() {
		return resources.Blame(schema.At("force_stop"), fmt.Errorf("it is %s, so its guest cannot be asked to shut down. Resume or stop it yourself, or apply force_stop = true", vm.Status))
	}
	a.State.memo.WasRunning = vm.Status != client.VMSuspended
	if vm.Status != client.VMUp {
		return resources.While("powering it off", engine.PowerOff(ctx, vm.ID))
	}
	// From here on, giving up at the operation's timeout would leave the VM to go off unseen.
	asking, cancel := a.Recovery()
	defer cancel()
	if err := engine.AskShutdown(asking, vm.ID); err != nil {
		return resources.While("asking it to shut down", err)
	}
	limit := schema.DurationOf(rules.ShutdownTimeout, defaultShutdownTimeout)
	patience, cancel := a.Overtime(limit)
	defer cancel()
	switch err := engine.AwaitDown(patience, vm.ID); {
	case err == nil || !errors.Is(patience.Err(), context.DeadlineExceeded):
		return err
	case rules.ForceStop.Get() && ctx.Err() == nil:
		a.Warnf(schema.At("force_stop"), "VM powered off", "The guest of VM %s did not shut down within %s, so its power was cut.", rules.label(vm.ID), limit)
		return resources.While("powering it off", engine.PowerOff(ctx, vm.ID))
	default:
		return resources.Blame(schema.At("shutdown_timeout"), fmt.Errorf("its guest did not shut down within %s, and was left running, though it may yet go down. "+
			"Check that it has a guest agent or handles ACPI, raise shutdown_timeout, or apply force_stop = true to cut the power", limit))
	}
}

var addressKinds = map[string]func(netip.Addr) bool{"ipv4": netip.Addr.Is4, "ipv6": netip.Addr.Is6, "any": netip.Addr.IsValid}

func (j *job) hasAddress(ctx context.Context, vmID string) (bool, error) {
	nics, err := j.engine.NICs(ctx, vmID)
	return slices.ContainsFunc(addressesOf(nics), addressKinds[j.Planned.WaitForIP.Get()]), err
}

func (j *job) awaitAddress(ctx context.Context) error {
	kind := j.Planned.WaitForIP.Get()
	if kind == "" || j.vm.Status != client.VMUp || !j.booted && !j.unfinished && !j.Changed("nic", "wait_for_ip") {
		return nil
	}
	limit := schema.DurationOf(j.Planned.WaitForIPTimeout, defaultAddressTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errors.New("none came within "+limit.String()+" (wait_for_ip_timeout)"))
	defer cancel()
	err := j.engine.Wait(ctx, "an address ("+kind+")", func() (bool, error) {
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
	return resources.Blame(schema.At("wait_for_ip"), fmt.Errorf("%w. The VM is running; check that its guest agent is, and that the network gives it an address", err))
}
