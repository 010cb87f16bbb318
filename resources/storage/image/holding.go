package image

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/disk"
)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.QuotaID, At: attr.QuotaID, Of: quota.Resource}}
}

// players returns the VMs and templates that have an ISO as their CD, those in the recycle bin apart.
func players(ctx context.Context, e engine, id string) (users []lifecycle.User, recycled []string, err error) {
	machines, err := e.Machines.WithCDs(ctx)
	for _, machine := range machines {
		switch {
		case !slices.ContainsFunc(machine.CDROMs.All(), func(drive compute.CDROM) bool { return client.Value(drive.File).ID == id }):
		case recycle.Holds(machine.Name):
			recycled = append(recycled, machine.ID)
		default:
			users = append(users, lifecycle.UserCalled(machine.Noun(), machine.Name, machine.ID, ""))
		}
	}
	return users, recycled, err
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	if m.ContentType.Get() != iso {
		return disk.Users(ctx, e.Disks, e.Snapshots, m.ID.Get())
	}
	users, _, err := players(ctx, e, m.ID.Get())
	return users, err
}

// freeFromBin ejects an ISO from the recycled VMs, which no manifest can edit.
func freeFromBin(ctx context.Context, e engine, m model) error {
	if m.ContentType.Get() != iso {
		return nil
	}
	_, recycled, err := players(ctx, e, m.ID.Get())
	for _, id := range recycled {
		err = cmp.Or(err, e.VMs.StoreCD(ctx, id, ""))
	}
	if client.IsDenied(err) {
		return nil
	}
	return lifecycle.While("ejecting it from the VMs in the recycle bin", err)
}

func rename(ctx context.Context, e engine, m model, alias string) error {
	if m.ContentType.Get() == iso { // the engine renames none
		return nil
	}
	return e.Disks.Update(ctx, m.ID.Get(), storage.Disk{Alias: &alias})
}
