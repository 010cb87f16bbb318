package disk

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/profile"
)

// Users returns the VMs that have a disk, and the snapshots that keep it on them.
func Users(ctx context.Context, disks storage.Disks, snapshots compute.Snapshots, id string) (users []lifecycle.User, err error) {
	disk, err := disks.WithVMs(ctx, id)
	for _, vm := range client.Value(disk).VMs.All() {
		users = append(users, lifecycle.User{ID: vm.ID, Label: "VM " + vm.ID})
		holding, err := snapshots.Holding(ctx, vm.ID, id)
		if client.UnlessGone(err) != nil {
			return nil, err
		}
		for _, snapshot := range holding {
			users = append(users, lifecycle.UserCalled("snapshot", snapshot.Description, snapshot.ID, ""))
		}
	}
	return users, err
}

func uses(m Model) []lifecycle.Use {
	return []lifecycle.Use{
		{ID: m.ProfileID, At: attr.ProfileID, Of: profile.Resource}, {ID: m.QuotaID, At: attr.QuotaID, Of: quota.Resource},
	}
}

func users(ctx context.Context, e engine, m Model) ([]lifecycle.User, error) {
	return Users(ctx, e.Disks, e.Snapshots, m.ID.Get())
}

// setAside puts a disk that is to be kept straight into the recycle bin, so that no later run takes it for one to delete.
func setAside(ctx context.Context, e engine, m Model, alias string) error {
	if m.Keeps(false) {
		alias = recycle.Admit(e.Run, m.ID.Get(), m.Alias.Get())
	}
	return rename(ctx, e, m.ID.Get(), alias)
}
