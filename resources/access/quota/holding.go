package quota

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
)

// holders lists what counts against the quota. Where quotas are disabled, the engine moves that to the default one by itself.
func holders(ctx context.Context, e engine, m model) ([]compute.VM, []storage.Disk, error) {
	dataCenter, err := e.DataCenters.Get(ctx, m.DataCenterID.Get())
	if err != nil || dataCenter.QuotaMode == "disabled" {
		return nil, nil, client.UnlessGone(err)
	}
	vms, err := e.VMs.List(ctx)
	if err != nil {
		return nil, nil, err
	}
	disks, err := e.Disks.List(ctx)
	return lookup.Where(vms, func(vm compute.VM) bool { return vm.Quota.RefID() == m.ID.Get() }),
		lookup.Where(disks, func(disk storage.Disk) bool { return disk.Quota.RefID() == m.ID.Get() }), err
}

func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	vms, disks, err := holders(ctx, e, m)
	for _, vm := range vms {
		if name := client.Value(vm.Name); !recycle.Holds(name) {
			users = append(users, lifecycle.UserCalled("VM", name, vm.ID, ""))
		}
	}
	for _, disk := range disks {
		if name := client.Value(disk.Alias); !recycle.Holds(name) {
			users = append(users, lifecycle.UserCalled("disk", name, disk.ID, ""))
		}
	}
	return users, err
}

// freeFromBin moves to the data center's default quota what is in the recycle bin, which no manifest can edit.
func freeFromBin(ctx context.Context, e engine, m model) error {
	vms, disks, err := holders(ctx, e, m)
	vms = lookup.Where(vms, func(vm compute.VM) bool { return recycle.Holds(client.Value(vm.Name)) })
	var recycled []string
	for _, disk := range disks {
		if recycle.Holds(client.Value(disk.Alias)) {
			recycled = append(recycled, disk.ID)
		}
	}
	if err != nil || len(vms)+len(recycled) == 0 {
		return err
	}
	fallback, err := e.Quotas.Named(ctx, m.DataCenterID.Get(), "Default")
	if err != nil {
		return lifecycle.While("looking for the quota Default, for what is in the recycle bin", err)
	}
	moved := &client.Ref{ID: fallback.ID}
	for _, vm := range vms {
		whole, err := e.VMs.Get(ctx, vm.ID, compute.VMParts{Hardware: true})
		if err == nil {
			_, err = e.VMs.Update(ctx, vm.ID, compute.Settings{Quota: moved})
		}
		if err != nil {
			return lifecycle.While("taking it from the recycled VM "+vm.ID, err)
		}
		for _, disk := range disks {
			if whole.Attachment(disk.ID) != nil {
				recycled = append(recycled, disk.ID)
			}
		}
	}
	for _, id := range recycled {
		if err := e.Disks.Update(ctx, id, storage.Disk{Quota: moved}); err != nil {
			return lifecycle.While("taking it from the recycled disk "+id, err)
		}
	}
	return nil
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.Quotas.Update(ctx, m.DataCenterID.Get(), m.ID.Get(), access.Quota{Name: &name})
}
