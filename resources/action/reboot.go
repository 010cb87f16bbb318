package action

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/sdnport"
	"terraform-provider-zvirt/schema"
)

// Reboot is the action zvirt_vm_reboot.
var Reboot resources.Invoker = &resources.Operation[Target]{
	Name: "zvirt_vm_reboot", Verb: "reboot", Doing: "Rebooting", Noun: "VM",
	Schema: schema.Declare("Reboots a running VM and waits until it is up. Settings that wait for a restart take effect. A VM that is down stays down.", (*Target).attributes),
	Check:  checkReboot,
	Invoke: func(ctx context.Context, engine *resources.Engine, config Target, progress func(string)) error {
		return config.with(ctx, engine, func(ctx context.Context, vm *client.VM) error {
			name := client.Value(vm.Name)
			switch {
			case vm.Status == client.VMDown:
				progress("VM " + name + " is down, and is left so")
				return nil
			case vm.Status != client.VMUp:
				return fmt.Errorf("it is %s, and only a VM that is up can reboot", vm.Status)
			case vm.HasNextRun:
				progress("Shutting VM " + name + " down and starting it, to apply its pending settings")
			default:
				progress("Rebooting VM " + name)
			}
			return sdnport.Keep(ctx, engine, vm.ID, progress, func() error {
				err := engine.RebootVM(ctx, vm, statusChanges(vm, progress))
				if err != nil {
					return err
				}
				progress("VM " + name + " is up again")
				if !vm.HasNextRun {
					return nil
				}
				return resources.While("restoring its initialization", engine.Mend(ctx, vm.ID, vm.Settings, false))
			})
		})
	},
}

// checkReboot names what the engine drops with staged settings, and a running VM cannot be given back.
func checkReboot(ctx context.Context, engine *resources.Engine, config Target, d *schema.Diagnostics) error {
	if !config.VMID.IsKnown() {
		return nil
	}
	vm, err := engine.VM(ctx, config.VMID.Get(), client.VMParts{})
	if err != nil || !vm.HasNextRun || vm.Status.IsOff() {
		return err
	}
	staged, err := engine.NextRun(ctx, vm.ID)
	if err != nil {
		return err
	}
	lost := slices.DeleteFunc(vm.Fragile(), func(name string) bool {
		return !client.NeedsDownToMend(name) && (name != client.PasswordSetting || staged.HasPassword())
	})
	if len(lost) > 0 {
		d.Warnf(schema.At("vm_id"), "The reboot will lose settings",
			"VM %q has settings staged. When it applies them, the engine drops the VM's %s. Set that again afterwards.",
			client.Value(vm.Name), resources.List(lost))
	}
	return nil
}
