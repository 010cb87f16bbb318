package profile

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
)

// holders returns the disks that have the profile, those in the recycle bin apart.
func holders(ctx context.Context, e engine, m model) (users []lifecycle.User, recycled []string, err error) {
	disks, err := e.Disks.List(ctx)
	for _, disk := range disks {
		switch alias := client.Value(disk.Alias); {
		case disk.Profile.RefID() != m.ID.Get():
		case recycle.Holds(alias):
			recycled = append(recycled, disk.ID)
		default:
			users = append(users, lifecycle.UserCalled("disk", alias, disk.ID, ""))
		}
	}
	return users, recycled, lifecycle.While("looking for its disks", err)
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	users, _, err := holders(ctx, e, m)
	return users, err
}

// vacate forestalls the engine's own refusal, which would come after the disks had lost their limits.
// A disk in the recycle bin, which no manifest can edit, gets another profile of its domain.
func vacate(ctx context.Context, e engine, m model) error {
	users, recycled, err := holders(ctx, e, m)
	if len(users) > 0 {
		return fmt.Errorf("%s (%s) still has it (disks in all: %d). Give those another disk_profile_id",
			users[0].Label, users[0].ID, len(users))
	} else if err != nil || len(recycled) == 0 {
		return err
	}
	others, err := e.DiskProfiles.List(ctx)
	others = lookup.Where(others, func(p storage.DiskProfile) bool {
		return p.ID != m.ID.Get() && p.Domain.RefID() == m.StorageDomainID.Get()
	})
	if len(others) == 0 {
		return err // the engine keeps a domain's last profile
	}
	// One without limits is most likely the domain's own.
	other := others[max(0, slices.IndexFunc(others, func(p storage.DiskProfile) bool { return p.QoS.RefID() == "" }))]
	for _, id := range recycled {
		if err := e.Disks.Update(ctx, id, storage.Disk{Profile: &client.Ref{ID: other.ID}}); err != nil {
			return lifecycle.While("taking it from the recycled disk "+id, err)
		}
	}
	return nil
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.DiskProfiles.Update(ctx, m.ID.Get(), storage.DiskProfile{Name: &name})
}
