package attachment

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

var errNeedsDown = errors.New("the engine allows this only while the VM is down, and an attachment never stops its VM. " +
	`Set the VM's power_state = "down" first or, for a virtio or virtio_scsi disk, change it while active = false`)

func validate(config Model, d *schema.Diagnostics) { config.Validate(d, nil) }

// check only warns, since the same plan may stop the VM first.
func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	want := p.Delta().Settings
	if p.Action != resources.Update || !NeedsDown(&p.Prior.Settings, &want) {
		return nil
	}
	vm, err := engine.VM(ctx, p.Prior.VMID.Get(), client.VMParts{})
	if err == nil && !vm.Status.IsOff() {
		p.Warnf(nil, "The VM is running", "Unless this plan stops VM %q, apply will refuse to change how disk %s is attached: %v.",
			client.Value(vm.Name), p.Prior.DiskID.Get(), errNeedsDown)
	}
	return err
}
