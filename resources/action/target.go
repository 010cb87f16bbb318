package action

import (
	"context"
	"fmt"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

const defaultTimeout = 30 * time.Minute

// Target holds the arguments of every action.
type Target struct{ VMID, Timeout schema.String }

func (t *Target) attributes() []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&t.VMID, "vm_id", "The VM.", schema.Required, schema.UUID),
		schema.Attr(&t.Timeout, "timeout", "How long the action may take. 30 minutes if unset.", schema.Duration),
	}
}

// with runs work on the VM, once this run's other work on it is done and its status has settled.
func (t Target) with(ctx context.Context, engine *resources.Engine, work func(context.Context, *client.VM) error) error {
	limit := schema.DurationOf(t.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %s, though the engine goes on; raise timeout to wait longer", limit))
	defer cancel()
	unlock, err := engine.Locks.Lock(ctx, t.VMID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	vm, err := engine.SettledVM(ctx, t.VMID.Get(), client.VMParts{})
	if err != nil {
		return resources.Blame(schema.At("vm_id"), resources.While(t.VMID.Get(), err))
	}
	return resources.While(fmt.Sprintf("%q", client.Value(vm.Name)), work(ctx, vm))
}

// statusChanges tells of each status that a VM passes through.
func statusChanges(vm *client.VM, progress func(string)) func(client.VMStatus) {
	last := vm.Status
	return func(status client.VMStatus) {
		if status != last && (status.IsPassing() || status.IsOff()) {
			progress(fmt.Sprintf("VM %s is %s", client.Value(vm.Name), status))
		}
		last = status
	}
}
