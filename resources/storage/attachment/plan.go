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

// plan applies the same rules with the settings that the manifest leaves out.
func plan(p *lifecycle.Plan[model]) {
	if p.Operation != lifecycle.Destroy && p.Changed(attr.Interface, attr.ReadOnly, attr.Discard) {
		p.Planned.Validate(p.Diagnostics, nil)
	}
}

// check asks whether the VM's status allows the change. An update comes after that of its VM, and a destroy before.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if err := checkHolds(ctx, e, p); err != nil || p.HasError() {
		return err
	}
	m, have, want := p.Prior, &p.Prior.Settings, (*Settings)(nil)
	switch p.Operation {
	case lifecycle.Create:
		m, have, want = p.Planned, nil, &p.Planned.Settings
	case lifecycle.Update:
		want = new(p.Delta().Settings)
	default:
	}
	if !m.VMID.IsKnown() {
		return nil
	}
	vm, err := e.VMs.Get(ctx, m.VMID.Get(), compute.VMParts{})
	if err != nil {
		return client.UnlessGone(err)
	}
	if err := checkStateless(ctx, e, p, vm); err != nil || p.HasError() || vm.Status.IsOff() {
		return err
	}
	name, stops := client.Value(vm.Name), power.Stops.Get(e.Run, vm.ID)
	const cannot = "The VM's disks cannot change now"
	const frozen = "VM %q is %s, and the engine refuses to change how a disk is attached to it. Resume or stop it first."
	switch isFrozen := IsFrozen(vm.Status, have, want); {
	case isFrozen && want == nil:
		p.Warnf(nil, cannot, frozen, name, vm.Status)
	case isFrozen:
		p.Obstaclef(e.Outlook(vm.ID, power.Starts.Get(e.Run, vm.ID)), nil, cannot, frozen, name, vm.Status)
	case !NeedsDown(have, want) || want != nil && stops:
	case have == nil && (want.Interface.IsUnknown() || want.Active.IsUnknown()):
	case have == nil:
		p.Obstaclef(e.Outlook(vm.ID, false), attr.Interface, "The VM is running",
			"A disk on %s cannot be attached to VM %q: %v.", want.Interface.Get(), name, errNeedsDown)
	case want == nil && storage.IsHotPluggable(have.Interface.Get()):
		p.Warnf(nil, "A running VM loses its boot disk",
			"Unless this plan destroys the VM too, disk %s is unplugged while VM %q runs from it, "+
				`which crashes the guest and can lose unwritten data. Apply power_state = "down" first.`, m.DiskID.Get(), name)
	default: // no error, since -replace can make the change
		p.Warnf(nil, "The VM is running", "Unless this plan stops or destroys VM %q, "+
			"apply will refuse to change how disk %s is attached: %v.", name, m.DiskID.Get(), errNeedsDown)
	}
	return nil
}

// checkHolds asks whether others let go of the disk.
func checkHolds(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	switch {
	case p.Operation == lifecycle.Create && p.Planned.DiskID.IsKnown():
		return e.Mover.Need(ctx, p.Diagnostics, p.Planned.DiskID.Get(), p.Planned.VMID.Get())
	case p.Operation == lifecycle.Replace && !p.Planned.VMID.IsUnknown() || p.Operation == lifecycle.Destroy:
		return e.Mover.NeedDetachable(ctx, p.Diagnostics, p.Prior.DiskID.Get(), p.Prior.VMID.Get())
	default:
		return nil
	}
}

var errStateless = errors.New("until the stateless VM is down, the disk stays attached as it was at the start. " +
	`Apply power_state = "down" to the VM first`)

// checkStateless says what the shutdown of a stateless VM does to an attachment. An attachment never stops its VM.
func checkStateless(ctx context.Context, e engine, p *lifecycle.Plan[model], vm *compute.VM) error {
	if p.Operation == lifecycle.Create {
		if vm.IsStateless() {
			p.Warnf(attr.VMID, "The VM is stateless", "A disk attached while VM %q runs is detached at its next "+
				"shutdown. One attached while it is down loses, at each shutdown, all that the guest has written to it.",
				client.Value(vm.Name))
		}
		return nil
	}
	undone, err := disk.IsUndoneBy(ctx, e.VMs, vm, p.Prior.DiskID.Get())
	outlook := schema.Stays
	if p.Operation == lifecycle.Update {
		outlook = e.Outlook(vm.ID, power.Stops.Get(e.Run, vm.ID))
	}
	if undone {
		p.Obstaclef(outlook, nil, "The VM runs stateless", "Disk %s of VM %q cannot change: %v.",
			p.Prior.DiskID.Get(), client.Value(vm.Name), errStateless)
	}
	return err
}
