package disk

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// IsUndoneBy reports whether the VM runs stateless, and its shutdown will take the disk back to what it was at the start.
func IsUndoneBy(ctx context.Context, vms compute.VMs, vm *compute.VM, diskID string) (bool, error) {
	if stateless, err := vms.RunsStateless(ctx, vm); !stateless || err != nil {
		return false, err
	}
	undone, err := vms.StatelessDisks(ctx, vm.ID)
	return slices.Contains(undone, diskID), err
}

// refuseUndone stops a change that the engine would accept, and take back without a word.
func refuseUndone(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if !p.Changed(attr.Alias, attr.Description, attr.Size, attr.StorageDomainID, attr.Backup, attr.WipeAfterDelete,
		attr.ProfileID, attr.QuotaID) {
		return nil
	}
	disk, err := e.Disks.WithVMs(ctx, p.Prior.ID.Get())
	if err != nil || len(disk.VMs.All()) != 1 { // a shared disk is in no snapshot
		return err
	}
	vm, err := e.VMs.Get(ctx, disk.VMs.All()[0].ID, compute.VMParts{})
	if err != nil {
		return err
	}
	undone, err := IsUndoneBy(ctx, e.VMs, vm, disk.ID)
	if undone {
		waitsFor(e, p, vm, power.Stops.Get(e.Run, vm.ID), "The disk's VM runs stateless", fmt.Sprintf(
			`The next shutdown of VM %q would undo this change to disk %q. Apply power_state = "down" to the VM first.`,
			client.Value(vm.Name), p.Prior.Alias.Get()))
	}
	return err
}

// waitsFor reports a change that needs a VM in another status. planned says that this run has planned to bring it there.
func waitsFor(e engine, p *lifecycle.Plan[Model], vm *compute.VM, planned bool, summary, detail string) {
	if planned {
		p.Obstaclef(schema.Clears, nil, summary, "%s", detail)
	} else {
		p.InUsef(e.Run, []string{vm.ID}, nil, summary, "%s", detail)
	}
}

// checkMove asks what keeps a disk from going to another storage domain.
func checkMove(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	from, to := p.Prior.StorageDomainID, p.Planned.StorageDomainID
	if !from.IsKnown() || !to.IsKnown() || from == to {
		return nil
	}
	if err := CheckMove(ctx, e.StorageDomains, p.Diagnostics, schema.At(attr.StorageDomainID), from.Get(), to.Get()); err != nil {
		return err
	}
	disk, err := e.Disks.WithVMs(ctx, p.Prior.ID.Get())
	if err != nil {
		return err
	}
	for _, holder := range disk.VMs.All() {
		vm, err := e.VMs.Get(ctx, holder.ID, compute.VMParts{Hardware: true})
		if err != nil {
			return err
		}
		const summary = "The disk cannot move now"
		switch name := client.Value(vm.Name); {
		case vm.Status.IsOff() || !client.Value(client.Value(vm.Attachment(disk.ID)).Active):
		case client.Value(disk.Shareable):
			waitsFor(e, p, vm, power.Stops.Get(e.Run, vm.ID), summary, fmt.Sprintf("Disk %q is shareable, and moves only while "+
				`no running VM has it. Apply power_state = "down" to VM %q first.`, p.Prior.Alias.Get(), name))
		case vm.Status == compute.VMSuspended:
			waitsFor(e, p, vm, power.Starts.Get(e.Run, vm.ID), summary, fmt.Sprintf("Disk %q cannot move while VM %q is suspended. "+
				"Resume or stop that first, in an apply of its own.", p.Prior.Alias.Get(), name))
		}
	}
	return nil
}
