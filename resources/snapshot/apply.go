package snapshot

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	vmID := a.Planned.VMID.Get()
	unlock, err := engine.Locks.Lock(ctx, vmID)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := engine.SettledVM(ctx, vmID, client.VMParts{}); err != nil {
		return resources.Blame(schema.At("vm_id"), resources.While("reading VM "+vmID, err))
	}
	if err := a.Made(engine.CreateSnapshot(ctx, vmID, client.Snapshot{Description: a.Planned.Description.Get(), Memory: a.Planned.Memory.Get()})); err != nil {
		return err
	}
	return finish(ctx, engine, a)
}

// finish is all that an update can do, for a snapshot that was untainted.
func finish(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.Created(ctx, engine.AwaitSnapshot(ctx, a.State.VMID.Get(), a.State.ID.Get()))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	unlock, err := engine.Locks.Lock(ctx, a.Prior.VMID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	return engine.DeleteSnapshot(ctx, a.Prior.VMID.Get(), a.Prior.ID.Get())
}
