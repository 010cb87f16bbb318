package client

import (
	"context"
	"errors"
	"slices"
	"time"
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
		VMImageLocked, VMPoweringDown, "wait_for_launch", "powering_up", "reboot_in_progress", "migrating", "saving_state", "restoring_state",
	}, s)
}

// IsOff reports whether the VM has no process and no saved memory.
func (s VMStatus) IsOff() bool { return s == VMDown || s == VMImageLocked }

const (
	eventFailedToRun = 54
	// relaunchWindow is how long a VM may be down while the engine tries another host.
	relaunchWindow = 10 * time.Second
)

// ErrBootFailed means that the engine accepted a start, and the VM fell back to down.
var ErrBootFailed = errors.New("the VM did not boot")

// WaitVM polls a VM, without parts, until done says so. what completes "waiting for ...".
func (c *Client) WaitVM(ctx context.Context, id, what string, done func(*VM) (bool, error)) (*VM, error) {
	var vm *VM
	err := poll(ctx, what, func() (finished bool, err error) {
		if vm, err = c.poller.vms.get(ctx, id); err != nil {
			return false, err
		}
		return done(vm)
	})
	return vm, err
}

// AwaitVM waits until the VM's status is not a passing one.
func (c *Client) AwaitVM(ctx context.Context, id string) (*VM, error) {
	return c.WaitVM(ctx, id, "the VM to finish what it is doing", func(vm *VM) (bool, error) { return !vm.Status.IsPassing(), nil })
}

// SettledVM reads a VM with its parts, once its status is not a passing one.
func (c *Client) SettledVM(ctx context.Context, id string, parts VMParts) (*VM, error) {
	vm, err := c.VM(ctx, id, parts)
	if err != nil || !vm.Status.IsPassing() {
		return vm, err
	}
	if _, err := c.AwaitVM(ctx, id); err != nil {
		return nil, err
	}
	return c.VM(ctx, id, parts)
}

// StartVM starts or resumes a VM and waits until it runs. The engine initializes
// a guest by itself until its first boot; initialize forces that. Each of
// launched is called once the engine has accepted the start, before the wait.
func (c *Client) StartVM(ctx context.Context, id string, initialize bool, launched ...func()) error {
	ctx = Correlate(ctx)
	err := c.act(ctx, path("vms", id, "start"), action{UseInitialization: initialize},
		c.hasStatus(id, func(s VMStatus) bool { return !s.IsOff() && s != VMSuspended }))
	if err != nil {
		return err
	}
	for _, call := range launched {
		call()
	}
	lastAlive := time.Now()
	_, err = c.WaitVM(ctx, id, "the VM to start", func(vm *VM) (bool, error) {
		if vm.Status != VMDown && vm.Status != VMSuspended {
			lastAlive = time.Now()
			return vm.Status == VMUp || vm.Status == VMPaused, nil
		}
		gaveUp := slices.ContainsFunc(c.complaints(ctx), func(e event) bool { return e.Code == eventFailedToRun })
		if gaveUp || time.Since(lastAlive) > relaunchWindow {
			return false, c.Explain(ctx, ErrBootFailed)
		}
		return false, nil
	})
	return err
}

// AskShutdown asks the guest, once, to shut down. The VM must be up: in any
// other status, a second request included, the engine cuts the power instead.
func (c *Client) AskShutdown(ctx context.Context, id string) error {
	return c.act(ctx, path("vms", id, "shutdown"), action{}, c.hasStatus(id, func(s VMStatus) bool { return s != VMUp }))
}

// PowerOff cuts a VM's power and waits until it is down.
func (c *Client) PowerOff(ctx context.Context, id string) error {
	if err := c.act(ctx, path("vms", id, "stop"), action{}, c.hasStatus(id, VMStatus.IsOff)); err != nil {
		return err
	}
	return c.AwaitDown(ctx, id)
}

// AwaitDown waits until a VM is down.
func (c *Client) AwaitDown(ctx context.Context, id string) error {
	_, err := c.WaitVM(ctx, id, "the VM to stop", func(vm *VM) (bool, error) { return vm.Status == VMDown, nil })
	return err
}

func (c *Client) hasStatus(id string, wanted func(VMStatus) bool) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		vm, err := c.VM(ctx, id, VMParts{})
		return err == nil && wanted(vm.Status), err
	}
}
