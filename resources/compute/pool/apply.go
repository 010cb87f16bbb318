package pool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	pool := toEngine(a.Planned)
	pool.ID = uuid.NewString()
	if err := a.Made(pool.ID, e.Pools.Create(ctx, &pool)); err != nil {
		return err
	}
	a.Done(declared.Changing(schema.InPlace))
	return awaitMembers(ctx, e, a.State, a.Planned.Size.Get())
}

// awaitMembers follows the write that adds them. The pool has no status.
func awaitMembers(ctx context.Context, e engine, pool model, size int64) error {
	if err := e.AwaitJobs(ctx, "its VMs"); err != nil {
		return err
	}
	return e.Confirm(ctx, func(ctx context.Context) (complete bool, err error) {
		err = e.Wait(ctx, "its VMs", func() (bool, error) {
			vms, err := e.Pools.Members(ctx, pool.ID.Get(), pool.Name.Get())
			complete = len(vms) >= int(size)
			return !slices.ContainsFunc(vms, func(vm compute.VM) bool { return vm.Status == compute.VMImageLocked }), err
		})
		return complete, err
	})
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	size, delta := a.Planned.Size.Get(), a.Delta()
	shrinks := size < a.Prior.Size.Get()
	if shrinks {
		if _, err := surplus(ctx, e, a.Prior, size, a.Planned.Force.Get()); err != nil {
			return lifecycle.Blame(attr.Size, lifecycle.While("nothing was changed", err))
		}
		delta.Size = schema.Int{}
	}
	if change := toEngine(delta); change != (compute.Pool{}) {
		if err := e.Pools.Update(ctx, a.Prior.ID.Get(), change); err != nil {
			return err
		}
	}
	if a.Done(attr.Description, attr.Prestarted, attr.MaxPerUser); shrinks {
		return lifecycle.Blame(attr.Size, shrink(ctx, e, a))
	} else if a.Changed(attr.Size) {
		return lifecycle.Blame(attr.Size, awaitMembers(ctx, e, a.Prior, size))
	}
	return nil
}

func shrink(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	doomed, err := surplus(ctx, e, a.Prior, a.Planned.Size.Get(), a.Planned.Force.Get())
	for _, each := range doomed {
		if err == nil {
			err = lifecycle.While("deleting VM "+each.name(), deleteMember(client.Correlate(ctx), e, each.ID, a.Planned.Force.Get()))
		}
	}
	return err
}

// deleteMember looks again before each write, since a user can take the VM at any moment.
func deleteMember(ctx context.Context, e engine, id string, force bool) error {
	unlock, err := e.VMs.Lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	var now member
	mayGo := func(ctx context.Context) error {
		vm, err := e.VMs.Settled(ctx, id, compute.VMParts{Hardware: true})
		if err == nil {
			now, err = inspect(ctx, e, *vm)
		}
		return cmp.Or(err, now.mayGo(force))
	}
	if err = mayGo(ctx); err == nil && !now.Status.IsOff() {
		if err = e.VMs.PowerOff(ctx, id, ""); err == nil {
			err = mayGo(ctx)
		}
	}
	if err == nil {
		err = e.Pools.Release(ctx, id, mayGo)
	}
	if errors.Is(err, transport.ErrReplyLost) {
		return fmt.Errorf("if it has left the pool, delete it in the portal: %w", err)
	} else if err != nil {
		return client.UnlessGone(err)
	}
	if err := e.VMs.Delete(ctx, id, mayGo); err != nil {
		return fmt.Errorf("it has left the pool, and is left behind. Delete it in the portal: %w", err)
	}
	return awaitDisks(ctx, e, now)
}

// awaitDisks lets the template go next, which the engine refuses while a disk lies on it.
func awaitDisks(ctx context.Context, e engine, deleted ...member) (err error) {
	for _, each := range deleted {
		for _, attached := range each.Attachments.All() {
			if err == nil && !client.Value(client.Value(attached.Disk).Shareable) {
				err = disk.AwaitGoneWithVM(ctx, e.Disks, attached.ID)
			}
		}
	}
	return err
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	var doomed []member
	mayGo := func(ctx context.Context) (err error) {
		doomed, err = surplus(ctx, e, a.Prior, 0, a.Prior.Force.Get())
		return lifecycle.While("it was left untouched", err)
	}
	if err := mayGo(ctx); err != nil {
		return err
	}
	if err := e.Pools.Delete(ctx, a.Prior.ID.Get(), mayGo); err != nil {
		return err
	}
	if err := awaitDisks(ctx, e, doomed...); err != nil {
		a.Warnf(nil, "A disk may be left behind", "Pool %s is deleted, but a disk of its VMs was not seen to go: %v. "+
			"If it stays, delete it in the portal.", a.Prior.Name.Get(), err)
	}
	return nil
}
