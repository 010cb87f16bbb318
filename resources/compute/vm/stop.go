package vm

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// stopper switches a VM off as its settings allow, and has the state and the engine remember that it ran.
type stopper struct {
	*lifecycle.Apply[Model]
	engine
	id    string
	rules Model
	// holds refuses a shutdown whose purpose has become impossible. Optional.
	holds client.Precondition
}

// shutdownInDoubt is a failure after the guest was asked, or may have been. The VM may be off, or about to be.
type shutdownInDoubt struct{ error }

func (s shutdownInDoubt) Unwrap() error { return s.error }

var errNoLongerUp = errors.New("it is no longer up")

func (s stopper) shutDown(ctx context.Context) error {
	vm, err := s.VMs.Idle(ctx, s.id, s.holds)
	if err != nil || vm.Status.IsOff() {
		return err
	}
	if vm.Status != compute.VMUp && !s.rules.ForceStop.Get() {
		return lifecycle.Blame(attr.ForceStop, fmt.Errorf("it is %s, so its guest cannot be asked to shut down. "+
			"Resume or stop it yourself, or apply force_stop = true", vm.Status))
	}
	wasRunning, reason := s.State.memo.WasRunning, ""
	if s.State.memo.WasRunning = vm.Status != compute.VMSuspended; s.State.memo.WasRunning && !stops(&s.Change) {
		reason, s.State.memo.HadReason = power.NewInterimStop(), true
	}
	if vm.Status != compute.VMUp {
		return s.powerOff(ctx, reason)
	}
	// From here on, giving up at the operation's timeout would leave the VM to go off unseen.
	asking, cancel := s.Recovery()
	defer cancel()
	switch err := s.VMs.AskShutdown(asking, s.id, reason, s.isStillUp); {
	case err == nil:
		return s.awaitGuest(ctx, reason)
	case errors.Is(err, transport.ErrReplyLost):
		return shutdownInDoubt{lifecycle.While("asking it to shut down", err)}
	case errors.Is(err, errNoLongerUp):
		s.State.memo.WasRunning = wasRunning
		return s.shutDown(ctx)
	default:
		s.State.memo.WasRunning = wasRunning
		return lifecycle.While("asking it to shut down", err)
	}
}

func (s stopper) isStillUp(ctx context.Context) error {
	vm, err := s.VMs.Idle(ctx, s.id, s.holds)
	if err == nil && vm.Status != compute.VMUp {
		return errNoLongerUp
	}
	return err
}

// awaitGuest gives up on the guest only after a read that shows it still running.
func (s stopper) awaitGuest(ctx context.Context, reason string) error {
	limit, since := schema.DurationOf(s.rules.ShutdownTimeout, power.DefaultShutdownTimeout), s.Now()
	vm, err := s.VMs.Watch(s.Untimed(), s.id, "the VM to stop", func(vm *compute.VM) (bool, error) {
		return vm.Status == compute.VMDown || s.Since(since) > limit, nil
	})
	switch {
	case err != nil:
		return shutdownInDoubt{err}
	case vm.Status == compute.VMDown:
		return nil
	case s.rules.ForceStop.Get() && ctx.Err() == nil:
		if err := s.powerOff(ctx, reason); err != nil {
			return err
		}
		s.Warnf(attr.ForceStop, "VM powered off",
			"The guest of VM %s did not shut down within %s, so its power was cut.", s.rules.label(s.id), limit)
		return nil
	default:
		return lifecycle.Blame(attr.ShutdownTimeout,
			fmt.Errorf("its guest did not shut down within %s, and was left running, though it may yet go down. "+
				"Check that it has a guest agent or handles ACPI, raise shutdown_timeout, "+
				"or apply force_stop = true to cut the power", limit))
	}
}

func (s stopper) powerOff(ctx context.Context, reason string) error {
	if err := s.VMs.PowerOff(ctx, s.id, reason); err != nil {
		return shutdownInDoubt{lifecycle.While("powering it off", err)}
	}
	return nil
}

// aftermath says how a failed apply has left a VM that it began to switch off.
func aftermath(state, planned Model, confirmed bool) string {
	comesBack := " The next plan shows an update that starts it."
	if planned.PowerState.Get() == down || planned.ID.IsNull() {
		comesBack = ""
	}
	switch status := compute.VMStatus(state.Status.Get()); {
	case !state.memo.WasRunning:
		return ""
	case !confirmed:
		return "The engine did not say whether the VM is running, and it may be off." + comesBack
	case status.IsOff():
		return "The VM is off." + comesBack
	case status == compute.VMPoweringDown:
		return "The VM is still shutting down, and may go off." + comesBack
	default:
		return "The engine shows the VM as " + string(status) + " now."
	}
}
