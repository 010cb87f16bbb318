package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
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
		p.Errorf(nil, "The disk's VM runs stateless", "The next shutdown of VM %q would undo this change to disk %q. "+
			`Apply power_state = "down" to the VM first.`, client.Value(vm.Name), p.Prior.Alias.Get())
	}
	return err
}
