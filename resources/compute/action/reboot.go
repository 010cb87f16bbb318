package action

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

// Reboot is the action zvirt_vm_reboot.
var Reboot = &lifecycle.Action[Target, engine]{
	Name: "zvirt_vm_reboot", Verb: "reboot", Doing: "Rebooting", Noun: "VM",
	Schema: schema.Declare("Reboots a running VM and waits until it is up. "+
		"Settings that wait for a restart take effect. A VM that is down stays down.", (*Target).attributes),
	Check: checkReboot,
	Invoke: func(ctx context.Context, e engine, config Target, progress func(string)) error {
		return config.with(ctx, e, func(ctx context.Context, vm *compute.VM) error {
			name := client.Value(vm.Name)
			switch {
			case vm.Status == compute.VMDown:
				progress("VM " + name + " is down, and is left so")
				return nil
			case vm.Status != compute.VMUp:
				return fmt.Errorf("it is %s, and only a VM that is up can reboot", vm.Status)
			case vm.HasNextRun:
				progress("Shutting VM " + name + " down and starting it, to apply its pending settings")
			default:
				progress("Rebooting VM " + name)
			}
			return port.Keep(ctx, e.Ports, vm.ID, progress, func(ports port.Kept) error {
				if err := e.VMs.Reboot(ctx, vm, repairingAtLaunch(ctx, ports, statusChanges(vm, progress))); err != nil {
					return err
				}
				progress("VM " + name + " is up again")
				if !vm.HasNextRun {
					return nil
				}
				return lifecycle.While("restoring its initialization", e.VMs.Mend(ctx, vm.ID, vm.Settings, false))
			})
		})
	},
}

// repairingAtLaunch is for a reboot that is a new start. The guest asks for its address long before the VM is up.
func repairingAtLaunch(ctx context.Context, ports port.Kept, seen func(compute.VMStatus)) func(compute.VMStatus) {
	var last compute.VMStatus
	return func(status compute.VMStatus) {
		if status != last && status.IsBooting() {
			_ = ports.PutBack(ctx) // a failure shows in the repair at the end
		}
		last = status
		seen(status)
	}
}

// checkReboot names what the engine drops with staged settings, and a running VM cannot be given back.
func checkReboot(ctx context.Context, e engine, config Target, d *schema.Diagnostics) error {
	if !config.VMID.IsKnown() {
		return nil
	}
	vm, err := e.VMs.Get(ctx, config.VMID.Get(), compute.VMParts{})
	if err != nil || !vm.HasNextRun || vm.Status.IsOff() {
		return err
	}
	staged, err := e.VMs.NextRun(ctx, vm.ID)
	if err != nil {
		return err
	}
	lost := slices.DeleteFunc(vm.Fragile(), func(name string) bool {
		return !compute.NeedsDownToMend(name) && (name != compute.PasswordSetting || staged.HasPassword())
	})
	if len(lost) > 0 {
		d.Warnf(attr.VMID, "The reboot will lose settings",
			"VM %q has pending changes. When it applies them, the engine drops the VM's %s. Set that again afterwards.",
			client.Value(vm.Name), schema.Join(lost))
	}
	return nil
}
