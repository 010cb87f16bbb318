package disk

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	recycled, err := restorable(ctx, e, a.Planned)
	if err != nil {
		return lifecycle.While("looking in the recycle bin", err)
	}
	if recycled != nil && recycle.Claim(e.Run, recycled.ID) {
		return restore(ctx, e, a, *recycled)
	}
	disk := ToEngine(a.Planned)
	disk.ID, disk.Domains = uuid.NewString(), storage.OnDomain(a.Planned.StorageDomainID.Get())
	if err := a.Made(disk.ID, e.Disks.Create(ctx, &disk)); err != nil {
		return err
	}
	a.Done(declared.Changing(schema.InPlace))
	_, err = e.Disks.Await(ctx, disk.ID)
	return e.Created(ctx, err)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	return Change(ctx, e.Disks, a.Prior.ID.Get(), a.Delta(), a.Done)
}

// Change is Converge for a caller that holds no VM's lock. It keeps this run from stopping a VM under
// a disk that moves or grows: the shutdown would abort that, and the start be refused meanwhile.
func Change(ctx context.Context, disks storage.Disks, id string, want Model, done func(...schema.Field)) error {
	if want.StorageDomainID.IsKnown() || want.Size.IsKnown() {
		disk, err := disks.WithVMs(ctx, id)
		if err != nil {
			return err
		}
		unlock, err := client.Lock[compute.VM](ctx, disks, mapping.IDs(disk.VMs.All()).Items()...)
		if err != nil {
			return lifecycle.While("waiting for the work on its VMs", err)
		}
		defer unlock()
	}
	return Converge(ctx, disks, id, want, done)
}

// Converge gives a disk the settings that want has, and tells done of each that holds.
func Converge(ctx context.Context, disks storage.Disks, id string, want Model, done func(...schema.Field)) error {
	unlock, err := disks.Lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	disk, err := disks.Await(ctx, id)
	if err != nil {
		return err
	}
	if domain := want.StorageDomainID; domain.IsKnown() && !disk.IsOn(domain.Get()) {
		if err := disks.Move(ctx, id, domain.Get()); err != nil {
			return lifecycle.Blame(attr.StorageDomainID, lifecycle.While("moving it", err))
		}
		done(attr.StorageDomainID)
	}
	have := fromEngine(disk)
	have.Size, have.StorageDomainID = ObservedSize(want.Size, disk.Size), want.StorageDomainID
	unmet := declared.Unmet(want, have).Without(declared.Changing(schema.Replace))
	if len(unmet) == 0 {
		return nil
	}
	if err := disks.Update(ctx, id, ToEngine(declared.Pick(want, unmet))); err != nil {
		return lifecycle.Blame(unmet[0], lifecycle.While("changing its "+unmet.String(), err))
	}
	done(unmet)
	return nil
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	id := a.Prior.ID.Get()
	disk, err := Unattached(ctx, e.Disks, id)
	switch {
	case err != nil || recycle.Holds(client.Value(disk.Alias)):
		return client.UnlessGone(err)
	case a.Prior.Keeps(a.HalfMade):
		return lifecycle.While("moving it to the recycle bin", rename(ctx, e, id, recycle.Admit(e.Run, id, a.Prior.Alias.Get())))
	default:
		return Delete(ctx, e.Disks, id)
	}
}

// Delete deletes a disk that was just found Unattached, as long as it stays so.
func Delete(ctx context.Context, disks storage.Disks, id string) error {
	return client.UnlessGone(disks.Delete(ctx, id, func(ctx context.Context) error {
		_, err := Unattached(ctx, disks, id)
		return err
	}))
}

// AwaitGoneWithVM waits for a disk of a deleted VM to go, and deletes it if the engine has failed to.
func AwaitGoneWithVM(ctx context.Context, disks storage.Disks, id string) error {
	err := disks.AwaitGone(ctx, id)
	if errors.Is(err, client.ErrNoEffect) {
		if _, err = Unattached(ctx, disks, id); err == nil {
			err = Delete(ctx, disks, id)
		}
	}
	return err
}

// Unattached returns a disk that is safe to delete: the engine itself would delete one that a stopped VM has.
func Unattached(ctx context.Context, disks storage.Disks, id string) (*storage.Disk, error) {
	disk, err := disks.WithVMs(ctx, id)
	if err == nil && disk.Status == storage.DiskLocked {
		if _, err = disks.Await(ctx, id); err == nil || errors.Is(err, storage.ErrDiskIllegal) {
			disk, err = disks.WithVMs(ctx, id)
		}
	}
	if err != nil {
		return nil, err
	}
	if vms := mapping.IDs(disk.VMs.All()).Items(); len(vms) > 0 {
		return nil, fmt.Errorf("it is still attached to VM %s, and was left untouched. "+
			"Detach it first, or remove its disk_attachment in the same edit", schema.Join(vms))
	}
	return disk, nil
}
