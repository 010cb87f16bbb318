package attachment

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

var errNeedsDown = errors.New("this is possible only while the VM is down, and an attachment never stops its VM. " +
	`Set the VM's power_state = "down" first or, for a data disk on virtio or virtio_scsi, change it while active = false`)

func validate(config model, d *schema.Diagnostics) { config.Validate(d, nil) }

// check only warns, since the same plan may stop the VM first.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if err := checkStateless(ctx, e, p); err != nil || p.HasError() {
		return err
	}
	var want *Settings
	if p.Operation == lifecycle.Update {
		want = new(p.Delta().Settings)
	}
	if p.Operation == lifecycle.Create || !NeedsDown(&p.Prior.Settings, want) {
		return nil
	}
	vm, err := e.VMs.Get(ctx, p.Prior.VMID.Get(), compute.VMParts{})
	switch {
	case err != nil || vm.Status.IsOff():
	case want == nil && storage.IsHotPluggable(p.Prior.Interface.Get()):
		p.Warnf(nil, "A running VM loses its boot disk",
			"Disk %s is unplugged while VM %q runs from it, which crashes the guest and can lose unwritten data. "+
				`Apply power_state = "down" first.`, p.Prior.DiskID.Get(), client.Value(vm.Name))
	default:
		p.Warnf(nil, "The VM is running", "Unless this plan stops VM %q first, apply will refuse to change how disk %s is attached: %v.",
			client.Value(vm.Name), p.Prior.DiskID.Get(), errNeedsDown)
	}
	return err
}

var errStateless = errors.New("until the stateless VM is down, the disk stays attached as it was at the start. " +
	`Apply power_state = "down" to the VM first`)

// checkStateless says what the shutdown of a stateless VM does to an attachment. An attachment never stops its VM.
func checkStateless(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	m := p.Prior
	if p.Operation == lifecycle.Create {
		m = p.Planned
	}
	if !m.VMID.IsKnown() {
		return nil
	}
	vm, err := e.VMs.Get(ctx, m.VMID.Get(), compute.VMParts{})
	if err != nil {
		return client.UnlessGone(err)
	}
	if p.Operation == lifecycle.Create {
		if vm.IsStateless() {
			p.Warnf(attr.VMID, "The VM is stateless", "A disk attached while VM %q runs is detached at its next "+
				"shutdown. One attached while it is down loses, at each shutdown, all that the guest has written to it.",
				client.Value(vm.Name))
		}
		return nil
	}
	undone, err := disk.IsUndoneBy(ctx, e.VMs, vm, m.DiskID.Get())
	// An update comes after that of its VM, which may stop it. A destroy comes before.
	if undone && (p.Operation != lifecycle.Update || !power.Stops.Get(e.Run, vm.ID)) {
		p.Errorf(nil, "The VM runs stateless", "Disk %s of VM %q cannot change: %v.",
			m.DiskID.Get(), client.Value(vm.Name), errStateless)
	}
	return err
}
