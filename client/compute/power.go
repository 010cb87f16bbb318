package compute

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
)

// VMStatus is what a VM is doing.
type VMStatus string

// The statuses that the provider tells apart.
const (
	VMDown         VMStatus = "down"
	VMUp           VMStatus = "up"
	VMPaused       VMStatus = "paused"
	VMSuspended    VMStatus = "suspended"
	VMImageLocked  VMStatus = "image_locked"
	VMPoweringDown VMStatus = "powering_down"
)

// IsPassing reports whether the status gives way to another by itself.
func (s VMStatus) IsPassing() bool {
	return slices.Contains([]VMStatus{
		VMImageLocked, VMPoweringDown, "wait_for_launch", "powering_up", "reboot_in_progress", "migrating",
		"saving_state", "restoring_state",
	}, s)
}

// IsBooting reports whether the VM has been started, and is not up yet.
func (s VMStatus) IsBooting() bool { return s == "wait_for_launch" || s == "powering_up" }

// IsOff reports whether the VM has no process and no saved memory.
func (s VMStatus) IsOff() bool { return s == VMDown || s == VMImageLocked }

const (
	// relaunchWindow is how long a VM may be down while the engine tries another host.
	relaunchWindow = 10 * time.Second
	// nextRunWindow is how long the engine gets to apply staged settings once the VM is down.
	nextRunWindow = 30 * time.Second
)

var errOnlyUndone = errors.New("the engine only removed the snapshot of its last stateless run")

// ErrBootFailed means that the engine accepted a start, and the VM fell back to down.
var ErrBootFailed = errors.New("the VM did not boot")

// Watch polls a VM, without parts, until done says so. what completes "waiting for ...".
func (c VMs) Watch(ctx context.Context, id, what string, done func(*VM) (bool, error)) (*VM, error) {
	var vm *VM
	err := client.Poll(ctx, what, func() (finished bool, err error) {
		if vm, err = client.Batched(ctx, c, "vms", id, func(vm VM) string { return vm.ID }); err != nil {
			return false, err
		}
		return done(vm)
	})
	return vm, err
}

// Await waits until the VM's status is not a passing one.
func (c VMs) Await(ctx context.Context, id string) (*VM, error) {
	return c.Watch(ctx, id, "the VM to finish what it is doing", func(vm *VM) (bool, error) { return !vm.Status.IsPassing(), nil })
}

// Settled reads a VM with its parts, once it takes changes: its status is
// not a passing one, and the engine has no stateless run left to undo.
func (c VMs) Settled(ctx context.Context, id string, parts VMParts) (*VM, error) {
	vm, err := c.Get(ctx, id, parts)
	if err != nil || !vm.Status.IsPassing() && !vm.awaitsUndo() {
		return vm, err
	}
	if vm, err = c.Await(ctx, id); err == nil && vm.awaitsUndo() {
		if err = c.awaitUndo(ctx, id); err == nil {
			_, err = c.Await(ctx, id)
		}
	}
	if err != nil {
		return nil, err
	}
	return c.Get(ctx, id, parts)
}

// AwaitRewrite waits for what the engine does to a VM that has just gone down: it applies staged settings, and
// undoes a stateless run. before is the VM as it ran. See Mend for the damage that both do.
func (c VMs) AwaitRewrite(ctx context.Context, before *VM) error {
	if before.HasNextRun {
		since := c.Now()
		_, err := c.Watch(ctx, before.ID, "the staged settings to be applied", func(vm *VM) (bool, error) {
			return !vm.HasNextRun || c.Since(since) > nextRunWindow, nil
		})
		if err != nil {
			return err
		}
	}
	if before.IsStateless() || before.RunOnce && before.Pool == nil {
		return c.awaitUndo(ctx, before.ID)
	}
	return nil
}

// Start starts or resumes a VM and waits until it runs. The engine initializes
// a guest by itself until its first boot; initialize forces that. Each of
// launched is called once the engine has accepted the start, before the wait.
func (c VMs) Start(ctx context.Context, id string, initialize bool, launched ...func()) error {
	err := c.start(client.Correlate(ctx), id, initialize, launched)
	if errors.Is(err, errOnlyUndone) {
		if err = c.awaitUndo(ctx, id); err == nil {
			err = c.start(client.Correlate(ctx), id, initialize, launched)
		}
	}
	return err
}

func (c VMs) start(ctx context.Context, id string, initialize bool, launched []func()) error {
	err := client.Act(ctx, c, client.Path("vms", id, "start"), client.Action{UseInitialization: initialize}, c.isStarting(id))
	if client.IsServerError(err) { // as the start of a missing VM is
		_, reading := c.Get(ctx, id, VMParts{})
		return cmp.Or(reading, err)
	} else if err != nil {
		return err
	}
	for _, call := range launched {
		call()
	}
	lastAlive := c.Now()
	_, err = c.Watch(ctx, id, "the VM to start", func(vm *VM) (bool, error) {
		if vm.Status != VMDown && vm.Status != VMSuspended {
			lastAlive = c.Now()
			return vm.Status == VMUp || vm.Status == VMPaused, nil
		}
		if preparing, err := c.isPreparingStateless(ctx, vm); err != nil {
			return false, err
		} else if preparing {
			lastAlive = c.Now()
		}
		switch complaints := c.Complaints(ctx); {
		case complaints.Include(eventStatelessSnapshotLeft):
			return false, errOnlyUndone
		case complaints.Include(eventFailedToRun, eventFailedToRunStateless) || c.Since(lastAlive) > relaunchWindow:
			return false, complaints.Explain(ErrBootFailed)
		}
		return false, nil
	})
	return err
}

// isPreparingStateless reports whether a VM that is down has its stateless snapshot. From the start to
// the launch can take minutes on a busy engine, and a boot that fails ends with the snapshot's removal.
func (c VMs) isPreparingStateless(ctx context.Context, vm *VM) (bool, error) {
	if vm.Status != VMDown || !client.Value(vm.Stateless) {
		return false, nil
	}
	exists, _, err := c.statelessWork(ctx, vm.ID)
	return exists, err
}

// isStarting looks up a start whose reply was lost.
func (c VMs) isStarting(id string) client.Landed {
	return func(ctx context.Context) (bool, error) {
		vm, err := c.Get(ctx, id, VMParts{})
		if err != nil || vm.Status != VMDown {
			return err == nil && !vm.Status.IsOff() && vm.Status != VMSuspended, err
		}
		return c.isPreparingStateless(ctx, vm)
	}
}
