package vm

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const defaultAddressTimeout = 10 * time.Minute

// starter starts a VM, and waits for its address.
type starter struct{ *job }

// starts reports whether the plan showed a start. That of a restart does not overrule a stop made since the plan,
// unless the manifest says that the VM is up.
func (j starter) starts() bool {
	return j.Planned.PowerState.Get() == up && (j.unfinished || j.Prior.PowerState.Get() != up ||
		j.Prior.memo.WasRunning || len(j.Planned.memo.Restart) > 0 && j.Config.PowerState.IsKnown())
}

func (j starter) start(ctx context.Context) error {
	// A saved plan may be applied again after a kill.
	resumes := len(j.Planned.memo.Restart) > 0 && power.IsInterimStop(client.Value(j.vm.StopReason))
	if (j.starts() || resumes) && (j.vm.Status.IsOff() || j.vm.Status == compute.VMSuspended) {
		return j.boot(ctx)
	}
	if len(j.Planned.memo.Restart) > 0 && j.vm.Status.IsOff() {
		j.Warnf(attr.PowerState, "VM left off", "VM %s has gone down since the plan. It was changed, and not started. "+
			`Start it yourself, or set power_state = "up".`, j.Planned.label(""))
	}
	j.State.memo.WasRunning, j.State.memo.SettledStop = false, client.Value(j.vm.StopReason)
	return nil
}

func (j starter) boot(ctx context.Context) error {
	if j.vm.IsStateless() { // it would not keep a protection that came later
		if err := j.protect(ctx); err != nil {
			return err
		}
		// The undo of its last run has deleted its ports, and the engine would make them with the group Default.
		if err := nicEditor(j).repairPorts(ctx, new(schema.Diagnostics)); err != nil {
			j.Warnf(attr.NICs, "Port not ready at the start", "VM %s is started all the same: %s",
				j.Planned.label(""), lifecycle.Sentence(err))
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

var addressKinds = map[string]func(netip.Addr) bool{"ipv4": netip.Addr.Is4, "ipv6": netip.Addr.Is6, "any": netip.Addr.IsValid}

// hasAddress looks at the preferred NICs, if the VM has any of them, and otherwise at all.
func hasAddress(ctx context.Context, e engine, vmID, kind string, preferred []string) (bool, error) {
	nics, err := e.NICs.List(ctx, vmID)
	names := nicsOf(nics).Keys()
	if present := only(names, preferred...); len(present) > 0 {
		names = present
	}
	return slices.ContainsFunc(addressesOf(nics, names), addressKinds[kind]), err
}

func (j starter) awaitAddress(ctx context.Context) error {
	kind := j.Planned.WaitForIP.Get()
	if kind == "" || j.vm.Status != compute.VMUp || !j.booted && !j.unfinished && !j.Changed(attr.NICs, attr.WaitForIP) {
		return nil
	}
	limit, since := schema.DurationOf(j.Planned.WaitForIPTimeout, defaultAddressTimeout), j.Now()
	var preferred []string
	if j.Planned.KeepOtherNICs.Get() {
		preferred = j.Planned.NICs.Keys()
	}
	err := j.Wait(ctx, "an address ("+kind+")", func() (bool, error) {
		ready, err := hasAddress(ctx, j.engine, j.id, kind, preferred)
		if err == nil && !ready && j.Since(since) > limit {
			err = errors.New("none came within " + limit.String() + " (wait_for_ip_timeout)")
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
