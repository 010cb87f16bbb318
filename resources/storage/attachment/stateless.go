package attachment

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
)

var errStateless = errors.New("until the stateless VM is down, the disk stays attached as it was at the start. " +
	`Apply power_state = "down" to the VM first`)

// checkStateless says what the shutdown of a stateless VM does to an attachment. An attachment never stops its VM.
func checkStateless(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	m := p.Prior
	if p.Operation == lifecycle.Create {
		m = p.Planned
	}
	if !m.VMID.IsKnown() {
		return nil
	}
	vm, err := e.VMs.Get(ctx, m.VMID.Get(), compute.VMParts{})
	if errors.Is(err, client.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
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
