package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// foreignDisks returns the attached disks that must outlive the VM: all but the native ones.
func foreignDisks(ctx context.Context, e engine, vm *compute.VM, state Model) ([]string, error) {
	if !state.Disks.IsKnown() {
		var err error
		if state.Disks, err = findNatives(ctx, e, vm, state); err != nil {
			return nil, err
		}
	}
	return without(attachedIDs(vm), state.nativeIDs()...), nil
}

// undetachable is the snapshots that keep a disk on the VM which is to leave it.
type undetachable struct{ descriptions []string }

func (u undetachable) Error() string {
	return fmt.Sprintf("a disk cannot be detached while a snapshot of the VM holds it. "+
		"Delete %s first", schema.Join(u.descriptions))
}

func checkDetachable(ctx context.Context, e engine, vmID string, foreign []string, isDoomed func(snapshotID string) bool) error {
	if len(foreign) == 0 {
		return nil
	}
	holding, err := e.Snapshots.Holding(ctx, vmID, foreign...)
	var stuck undetachable
	for _, snapshot := range holding {
		if !isDoomed(snapshot.ID) {
			stuck.descriptions = append(stuck.descriptions, fmt.Sprintf("its snapshot %q", snapshot.Description))
		}
	}
	if len(stuck.descriptions) > 0 {
		return stuck
	}
	return lifecycle.While("reading its snapshots", err)
}

// remove refuses all that it can refuse before it stops the VM, and brings it back if the engine refuses the rest.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[Model]) (err error) {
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
	held := memo{Protected: client.Value(vm.DeleteProtected), Pooled: vm.Pool != nil}
	if refusal := held.indestructible(a.HalfMade, a.Prior); refusal != nil {
		return lifecycle.Blame(refusal.at, refusal)
	}
	if rolls(a, vm) {
		var leave func(error)
		leave, err = takeTurnToLeave(e, a)
		defer func() { leave(err) }()
		if err != nil {
			return err
		}
		var cancel context.CancelFunc
		ctx, cancel = a.TimedAfresh()
		defer cancel()
	}
	if err := retire(ctx, e, a, vm); err != nil {
		return err
	}
	attachment.Succeeds(e.Run, a.Successor.Name.Get(), id)
	err = dispose(ctx, e, a, id)
	if _, refused := errors.AsType[*client.Fault](err); refused && a.State.memo.WasRunning && !errors.Is(err, transport.ErrReplyLost) {
		return bringBack(e, a, vm, err)
	}
	return err
}

// retire stops the VM if its foreign disks can then be detached, and waits until the engine has done with it.
func retire(ctx context.Context, e engine, a *lifecycle.Apply[Model], vm *compute.VM) error {
	canDetach := func(ctx context.Context) error {
		foreign, err := foreignDisks(ctx, e, vm, a.Prior)
		if err == nil {
			err = checkDetachable(ctx, e, vm.ID, foreign, a.TakesAlong)
		}
		return lifecycle.While("it was left untouched", err)
	}
	if vm.Status.IsOff() {
		return canDetach(ctx)
	}
	stateless, err := e.VMs.RunsStateless(ctx, vm)
	if err != nil {
		return lifecycle.While("reading its snapshots", err)
	}
	if !a.HalfMade {
		err = stopper{a, e, vm.ID, a.Prior, canDetach}.shutDown(ctx)
	} else if err = canDetach(ctx); err == nil { // its guest holds nothing, and may never answer
		err = lifecycle.While("powering it off", e.VMs.PowerOff(ctx, vm.ID, ""))
	}
	switch {
	case err != nil:
		return err
	case a.Prior.Keeps(a.HalfMade):
		return awaitMended(ctx, e, views{vm: vm, stateless: stateless})
	default:
		return e.VMs.AwaitRewrite(ctx, vm)
	}
}

// dispose deletes or recycles a VM that is off.
func dispose(ctx context.Context, e engine, a *lifecycle.Apply[Model], id string) error {
	if err := releaseBlocks(ctx, e, id, a); err != nil {
		return client.UnlessGone(err)
	}
	vm, err := keepOnlyNatives(ctx, e, id, a)
	if err != nil {
		return client.UnlessGone(err)
	}
	if !a.Prior.Keeps(a.HalfMade) {
		return deleteWithDisks(ctx, e, a, vm)
	}
	// A successor needs the fixed address, and a restore makes the port anew.
	if err := releasePorts(ctx, e, vm, a.Prior); err != nil {
		return err
	}
	return lifecycle.While("moving it to the recycle bin", putInBin(ctx, e, vm, recycle.Admit(e.Run, id, a.Prior.Name.Get())))
}

// bringBack starts a VM, with the disks that it had, after a destroy that stopped it and was then refused.
func bringBack(e engine, a *lifecycle.Apply[Model], before *compute.VM, refusal error) error {
	ctx, cancel := a.Recovery()
	defer cancel()
	j := &job{Apply: a, engine: e, id: before.ID}
	reattach := func(ctx context.Context) error { return diskEditor{j}.attachAsIn(ctx, before, nil) }
	steps := []work{j.load, reattach, starter{j}.boot}
	if before.IsStateless() { // a disk that it starts with loses what is written to it
		steps = []work{j.load, starter{j}.boot, reattach}
	}
	if err := inTurn(ctx, steps...); err != nil {
		return fmt.Errorf("%w.\n\nPutting it back as it was failed too: %s", refusal, err.Error())
	}
	return fmt.Errorf("%w.\n\nThe VM had been shut down, and is running again with all its disks", refusal)
}

// keepOnlyNatives detaches until a fresh read shows no foreign disk, since the engine deletes whatever is attached.
func keepOnlyNatives(ctx context.Context, e engine, id string, a *lifecycle.Apply[Model]) (*compute.VM, error) {
	for {
		vm, err := e.VMs.Get(ctx, id, compute.VMParts{Hardware: true})
		if err != nil {
			return nil, lifecycle.While("reading it", err)
		}
		foreign, err := foreignDisks(ctx, e, vm, a.Prior)
		if err != nil || len(foreign) == 0 {
			return vm, err
		}
		if err := release(ctx, e, id, foreign, a); err != nil {
			return nil, err
		}
	}
}

// releaseBlocks spares keepOnlyNatives one of its reads of the whole VM, where the state expects foreign disks.
func releaseBlocks(ctx context.Context, e engine, id string, a *lifecycle.Apply[Model]) error {
	isForeign := func(block Attachment) bool { return block.DiskID.IsKnown() }
	if !a.Prior.Disks.IsKnown() || !slices.ContainsFunc(a.Prior.Attachments.Items(), isForeign) {
		return nil
	}
	attachments, err := e.Attachments.List(ctx, id)
	var attached []string
	for _, attachment := range attachments {
		attached = append(attached, attachment.ID)
	}
	if foreign := without(attached, a.Prior.nativeIDs()...); len(foreign) > 0 {
		return release(ctx, e, id, foreign, a)
	}
	return lifecycle.While("reading it", err)
}

func release(ctx context.Context, e engine, id string, foreign []string, a *lifecycle.Apply[Model]) error {
	if err := e.Mover.DeleteSnapshots(ctx, id, foreign, a.TakesAlong); err != nil {
		return err
	}
	return detach(ctx, e, id, foreign)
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
	hasOnlyNatives := func(ctx context.Context) error {
		_, err := keepOnlyNatives(ctx, e, vm.ID, a)
		return err
	}
	if err := e.VMs.Delete(ctx, vm.ID, hasOnlyNatives); err != nil {
		return err
	}
	if err := releasePorts(ctx, e, vm, a.Prior); err != nil { // the engine only tries to
		a.Warnf(nil, "An SDN port may be left behind", "VM %s is deleted, but its port was not seen to go: %v. "+
			"If it stays, it holds the fixed address.", a.Prior.label(vm.ID), err)
	}
	for name, nic := range nicsOf(vm.NICs.All()).Items() {
		if !a.Prior.NICs.Items()[name].hasPort() {
			port.WarnIfLeft(ctx, e.Ports, a.Diagnostics, nic.named(name))
		}
	}
	for _, native := range vm.Attachments.All() {
		if client.Value(client.Value(native.Disk).Shareable) { // the engine only detaches those
			continue
		}
		if err := disk.AwaitGoneWithVM(ctx, e.Disks, native.ID); err != nil {
			a.Warnf(nil, "A disk may be left behind", "VM %s is deleted, but its disk %q (%s) was not seen to go: %v. "+
				"If it stays, delete it in the portal.",
				a.Prior.label(vm.ID), native.Alias(), native.ID, err)
		}
	}
	return nil
}
