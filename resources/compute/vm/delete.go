package vm

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

var errProtected = errors.New("it is delete-protected. " +
	"To lift that, apply delete_protected = false in a run of its own, or turn off Delete Protection in the portal")

// isOwnProtection reports whether the protection was the last step of a create that then failed.
func isOwnProtection(halfMade bool, state Model) bool { return halfMade && state.DeleteProtected.Get() }

// foreignDisks returns the attached disks that must outlive the VM: all but the native ones.
func foreignDisks(ctx context.Context, e engine, vm *compute.VM, state Model) ([]string, error) {
	natives := state.nativeIDs()
	if !state.Disks.IsKnown() {
		var err error
		if natives, err = disk.Natives(ctx, e.Templates, vm); err != nil {
			return nil, err
		}
	}
	return without(attachedIDs(vm), natives...), nil
}

// undetachable is why the VM cannot be destroyed without a disk that it does not own, if it cannot.
type undetachable struct{ ids []string }

func (u undetachable) Error() string {
	return fmt.Sprintf("disk %s is not its own, and cannot be detached while a snapshot of the VM holds it. "+
		"Delete the VM's snapshots first", schema.Join(u.ids))
}

func checkDetachable(ctx context.Context, e engine, vmID string, foreign []string) error {
	if len(foreign) == 0 {
		return nil
	}
	held, err := e.Snapshots.HeldDisks(ctx, vmID)
	if stuck := only(foreign, held...); len(stuck) > 0 {
		return undetachable{stuck}
	}
	return lifecycle.While("reading its snapshots", err)
}

// checkDestroy only warns of snapshots, since the same plan may delete them first.
func checkDestroy(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if err := checkRecycledPassword(ctx, e, p); err != nil {
		return client.UnlessGone(err)
	}
	foreign := without(p.Prior.attachedIDs(), p.Prior.nativeIDs()...)
	if len(foreign) == 0 || !p.Prior.Disks.IsKnown() {
		return nil
	}
	names := make([]string, len(foreign))
	for i, id := range foreign {
		names[i] = fmt.Sprintf("%q (%s)", p.Prior.memo.Attached[id].Alias, id)
	}
	p.Warnf(nil, "Disks will be detached and kept", "VM %s does not own %s. Such a disk is detached first and kept, "+
		"unless this plan also destroys its zvirt_disk.", p.Prior.label(""), schema.Join(names))
	err := checkDetachable(ctx, e, p.Prior.ID.Get(), foreign)
	if stuck, ok := errors.AsType[undetachable](err); ok {
		p.Warnf(nil, "The destroy will be refused",
			"Unless this plan also deletes its snapshots, apply leaves VM %s untouched: %v.", p.Prior.label(""), stuck)
		return nil
	}
	return client.UnlessGone(err)
}

// remove refuses all that it can refuse before it stops the VM.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	id := a.Prior.ID.Get()
	unlock, err := e.VMs.Lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	vm, err := e.VMs.Get(ctx, id, compute.VMParts{Hardware: true})
	if err == nil && (vm.Status == compute.VMImageLocked || vm.Status.IsOff() && vm.IsStateless()) {
		vm, err = e.VMs.Settled(ctx, id, compute.VMParts{Hardware: true})
	}
	if err != nil || recycle.Holds(client.Value(vm.Name)) {
		return client.UnlessGone(err)
	}
	if client.Value(vm.DeleteProtected) && !isOwnProtection(a.HalfMade, a.Prior) {
		return lifecycle.Blame(attr.DeleteProtected, errProtected)
	}
	foreign, err := foreignDisks(ctx, e, vm, a.Prior)
	if err == nil {
		err = checkDetachable(ctx, e, id, foreign)
	}
	if err != nil {
		return fmt.Errorf("it was left untouched: %w", err)
	}

	if err := retire(ctx, e, a, vm); err != nil {
		return err
	}
	if vm, err = keepOnlyNatives(ctx, e, id, a.Prior); err != nil {
		return err
	}
	if a.Prior.Keeps(a.HalfMade) {
		// A successor needs the fixed address, and a restore makes the port anew.
		if err := releasePorts(ctx, e, vm, a.Prior); err != nil {
			return err
		}
		return lifecycle.While("moving it to the recycle bin", putInBin(ctx, e, vm, recycle.Admit(e.Run, id, a.Prior.Name.Get())))
	}
	return deleteWithDisks(ctx, e, a, vm)
}

// retire stops the VM, and waits until the engine has done with it.
func retire(ctx context.Context, e engine, a *lifecycle.Apply[Model], vm *compute.VM) error {
	if vm.Status.IsOff() {
		return nil
	}
	stateless, err := e.VMs.RunsStateless(ctx, vm)
	if err != nil {
		return lifecycle.While("reading its snapshots", err)
	}
	if err := switchOffForGood(ctx, e, a, vm); err != nil {
		return err
	}
	if a.Prior.Keeps(a.HalfMade) {
		return awaitMended(ctx, e, views{vm: vm, stateless: stateless})
	}
	return e.VMs.AwaitRewrite(ctx, vm)
}

func switchOffForGood(ctx context.Context, e engine, a *lifecycle.Apply[Model], vm *compute.VM) error {
	if a.HalfMade { // its guest holds nothing, and may never answer
		return lifecycle.While("powering it off", e.VMs.PowerOff(ctx, vm.ID))
	}
	return shutDown(ctx, e, a, a.Prior, vm)
}

// keepOnlyNatives detaches until a fresh read shows no foreign disk, since the engine deletes whatever is attached.
func keepOnlyNatives(ctx context.Context, e engine, id string, state Model) (*compute.VM, error) {
	for {
		vm, err := e.VMs.Get(ctx, id, compute.VMParts{Hardware: true})
		if err != nil {
			return nil, lifecycle.While("reading it", err)
		}
		foreign, err := foreignDisks(ctx, e, vm, state)
		if err != nil || len(foreign) == 0 {
			return vm, err
		}
		if err := detach(ctx, e, id, foreign); err != nil {
			return nil, err
		}
	}
}

func detach(ctx context.Context, e engine, vmID string, foreign []string) error {
	for _, id := range foreign {
		if err := e.Attachments.Detach(ctx, vmID, id); err != nil {
			return lifecycle.While("detaching disk "+id+", which it does not own", err)
		}
	}
	return nil
}

// deleteWithDisks only warns of a disk that stays behind: the VM is gone, so no state can hold it.
func deleteWithDisks(ctx context.Context, e engine, a *lifecycle.Apply[Model], vm *compute.VM) error {
	// The undo of a stateless run brings back a protection that was lifted meanwhile.
	if client.Value(vm.DeleteProtected) && (isOwnProtection(a.HalfMade, a.Prior) || vm.IsStateless()) {
		if _, err := e.VMs.Update(ctx, vm.ID, compute.Settings{DeleteProtected: new(false)}); err != nil {
			return lifecycle.While("lifting its protection", err)
		}
	}
	if err := e.VMs.Delete(ctx, vm.ID); err != nil {
		return err
	}
	if err := releasePorts(ctx, e, vm, a.Prior); err != nil { // the engine only tries to
		a.Warnf(nil, "An SDN port may be left behind", "VM %s is deleted, but its port was not seen to go: %v. "+
			"If it stays, it holds the fixed address.", a.Prior.label(vm.ID), err)
	}
	for _, native := range vm.Attachments.All() {
		if client.Value(client.Value(native.Disk).Shareable) { // the engine only detaches those
			continue
		}
		err := e.Disks.AwaitGone(ctx, native.ID)
		if errors.Is(err, client.ErrNoEffect) {
			err = e.Disks.Delete(ctx, native.ID)
		}
		if err != nil {
			a.Warnf(nil, "A disk may be left behind", "VM %s is deleted, but its disk %q (%s) was not seen to go: %v. "+
				"If it stays, delete it in the portal.",
				a.Prior.label(vm.ID), native.Alias(), native.ID, err)
		}
	}
	return nil
}
