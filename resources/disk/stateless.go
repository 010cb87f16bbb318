package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
)

// IsUndoneBy reports whether the VM runs stateless, and its shutdown will take the disk back to what it was at the start.
func IsUndoneBy(ctx context.Context, engine *resources.Engine, vm *client.VM, diskID string) (bool, error) {
	if stateless, err := engine.RunsStateless(ctx, vm); !stateless || err != nil {
		return false, err
	}
	undone, err := engine.StatelessDisks(ctx, vm.ID)
	return slices.Contains(undone, diskID), err
}

// refuseUndone stops a change that the engine would accept, and take back without a word.
func refuseUndone(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	if !p.Changed("alias", "description", "size", "storage_domain_id", "backup", "wipe_after_delete",
		"disk_profile_id", "quota_id") {
		return nil
	}
	disk, err := engine.DiskWithVMs(ctx, p.Prior.ID.Get())
	if err != nil || len(disk.VMs.All()) != 1 { // a shared disk is in no snapshot
		return err
	}
	vm, err := engine.VM(ctx, disk.VMs.All()[0].ID, client.VMParts{})
	if err != nil {
		return err
	}
	undone, err := IsUndoneBy(ctx, engine, vm, disk.ID)
	if undone {
		p.Errorf(nil, "The disk's VM runs stateless", "The next shutdown of VM %q would undo this change to disk %q. "+
			`Apply power_state = "down" to the VM first.`, client.Value(vm.Name), p.Prior.Alias.Get())
	}
	return err
}
