package attachment

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/disk"
	"terraform-provider-zvirt/schema"
)

var errStateless = errors.New("until the stateless VM is down, the disk stays attached as it was at the start. " +
	`Apply power_state = "down" to the VM first`)

// checkStateless says what the shutdown of a stateless VM does to an attachment. An attachment never stops its VM.
func checkStateless(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	m := p.Prior
	if p.Action == resources.Create {
		m = p.Planned
	}
	if !m.VMID.IsKnown() {
		return nil
	}
	vm, err := engine.VM(ctx, m.VMID.Get(), client.VMParts{})
	if errors.Is(err, client.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if p.Action == resources.Create {
		if vm.IsStateless() {
			p.Warnf(schema.At("vm_id"), "The VM is stateless", "A disk attached while VM %q runs is detached at its next "+
				"shutdown. One attached while it is down loses, at each shutdown, all that the guest has written to it.",
				client.Value(vm.Name))
		}
		return nil
	}
	undone, err := disk.IsUndoneBy(ctx, engine, vm, m.DiskID.Get())
	// An update comes after that of its VM, which may stop it. A destroy comes before.
	if undone && (p.Action != resources.Update || !engine.Remembers(resources.StopOf(vm.ID))) {
		p.Errorf(nil, "The VM runs stateless", "Disk %s of VM %q cannot change: %v.",
			m.DiskID.Get(), client.Value(vm.Name), errStateless)
	}
	return err
}
