// Package action holds the Terraform actions on a VM: reboot, migrate, snapshot and restore.
package action

import (
	"context"
	"fmt"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Hosts     site.Hosts
	VMs       compute.VMs
	Snapshots compute.Snapshots
	Ports     port.Engine
}

const defaultTimeout = 30 * time.Minute

// Target holds the arguments of every action.
type Target struct{ VMID, Timeout schema.String }

func (t *Target) attributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&t.VMID, "vm_id", "The VM.", schema.Required, schema.UUID),
		schema.Attr(&t.Timeout, "timeout", "How long the action may take. 30 minutes if unset.", schema.Duration),
	}
}

var attr = schema.Declare("", (*Target).attributes).Fields

// with runs work on the VM, once this run's other work on it is done and its status has settled.
func (t Target) with(ctx context.Context, e engine, work func(context.Context, *compute.VM) error) error {
	limit := schema.DurationOf(t.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit,
		fmt.Errorf("timed out after %s, though the engine goes on; raise timeout to wait longer", limit))
	defer cancel()
	unlock, err := e.VMs.Lock(ctx, t.VMID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	vm, err := e.VMs.Settled(ctx, t.VMID.Get(), compute.VMParts{})
	if err != nil {
		return lifecycle.Blame(attr.VMID, lifecycle.While(t.VMID.Get(), err))
	}
	return lifecycle.While(fmt.Sprintf("%q", client.Value(vm.Name)), work(ctx, vm))
}

// statusChanges tells of each status that a VM passes through.
func statusChanges(vm *compute.VM, progress func(string)) func(compute.VMStatus) {
	last := vm.Status
	return func(status compute.VMStatus) {
		if status != last && (status.IsPassing() || status.IsOff()) {
			progress(fmt.Sprintf("VM %s is %s", client.Value(vm.Name), status))
		}
		last = status
	}
}
