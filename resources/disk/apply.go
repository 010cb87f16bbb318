package disk

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	recycled, err := restorable(ctx, engine, a.Planned)
	if err != nil {
		return resources.While("looking in the recycle bin", err)
	}
	if recycled != nil && recycle.Claim(engine, recycled.ID) {
		return restore(ctx, engine, a, *recycled)
	}
	disk := toEngine(a.Planned)
	disk.ID, disk.Domains = uuid.NewString(), client.OnDomain(a.Planned.StorageDomainID.Get())
	if err := a.Made(disk.ID, engine.CreateDisk(ctx, &disk)); err != nil {
		return err
	}
	a.Done(declared.Named(schema.InPlace)...)
	_, err = engine.AwaitDisk(ctx, disk.ID)
	return engine.Created(ctx, err)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return Converge(ctx, engine, a.Prior.ID.Get(), a.Delta(), a.Done)
}

// Converge gives a disk the settings that want has, and tells done of each that holds.
func Converge(ctx context.Context, engine *resources.Engine, id string, want Model, done func(names ...string)) error {
	unlock, err := engine.Locks.Lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	disk, err := engine.AwaitDisk(ctx, id)
	if err != nil {
		return err
	}
	if domain := want.StorageDomainID; domain.IsKnown() && !disk.IsOn(domain.Get()) {
		if err := engine.MoveDisk(ctx, id, domain.Get()); err != nil {
			return resources.Blame(schema.At("storage_domain_id"), resources.While("moving it", err))
		}
		done("storage_domain_id")
	}
	have := fromEngine(disk)
	have.Size, have.StorageDomainID = ObservedSize(want.Size, disk.Size), want.StorageDomainID
	unmet := slices.DeleteFunc(declared.Unmet(want, have), func(name string) bool { return slices.Contains(declared.Named(schema.Replace), name) })
	if len(unmet) == 0 {
		return nil
	}
	if err := engine.UpdateDisk(ctx, id, toEngine(declared.Pick(want, unmet...))); err != nil {
		return resources.Blame(schema.At(unmet[0]), resources.While("changing its "+resources.List(unmet), err))
	}
	done(unmet...)
	return nil
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	id := a.Prior.ID.Get()
	disk, err := Unattached(ctx, engine, id)
	switch {
	case errors.Is(err, client.ErrNotFound):
		return nil
	case err != nil:
		return err
	case recycle.Holds(client.Value(disk.Alias)):
		return nil
	case a.Prior.Keeps(a.HalfMade):
		return resources.While("moving it to the recycle bin", rename(ctx, engine, id, recycle.Admit(engine, id, a.Prior.Alias.Get())))
	default:
		return engine.DeleteDisk(ctx, id)
	}
}

// Unattached returns a disk that is safe to delete: the engine itself would delete one that a stopped VM has.
func Unattached(ctx context.Context, engine *resources.Engine, id string) (*client.Disk, error) {
	disk, err := engine.DiskWithVMs(ctx, id)
	if err == nil && disk.Status == client.DiskLocked {
		if _, err = engine.AwaitDisk(ctx, id); err == nil || errors.Is(err, client.ErrDiskIllegal) {
			disk, err = engine.DiskWithVMs(ctx, id)
		}
	}
	if err != nil {
		return nil, err
	}
	if vms := resources.IDs(disk.VMs.All()).Items(); len(vms) > 0 {
		return nil, fmt.Errorf("it is still attached to VM %s, and was left untouched. Detach it first. If a disk_attachment block of a zvirt_vm attaches it, "+
			"the CLI destroys the disk before it updates the VM: remove the block in an apply of its own, or give the disk create_before_destroy", resources.List(vms))
	}
	return disk, nil
}
