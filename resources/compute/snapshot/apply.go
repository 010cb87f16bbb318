package snapshot

import (
	"context"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	vmID := a.Planned.VMID.Get()
	unlock, err := e.VMs.Lock(ctx, vmID)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := e.VMs.Settled(ctx, vmID, compute.VMParts{}); err != nil {
		return lifecycle.Blame(attr.VMID, lifecycle.While("reading VM "+vmID, err))
	}
	request := compute.Snapshot{Description: a.Planned.Description.Get(), Memory: a.Planned.Memory.Get()}
	if err := a.Made(e.Snapshots.Create(ctx, vmID, request)); err != nil {
		return err
	}
	return finish(ctx, e, a)
}

// finish is all that an update can do, for a snapshot that was untainted.
func finish(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Created(ctx, e.Snapshots.Await(ctx, a.State.VMID.Get(), a.State.ID.Get()))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	unlock, err := e.VMs.Lock(ctx, a.Prior.VMID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	return e.Snapshots.Delete(ctx, a.Prior.VMID.Get(), a.Prior.ID.Get())
}
