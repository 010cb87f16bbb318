package compute

import (
	"context"
	"errors"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
)

// A stateless VM starts with a snapshot. Once it is down again, the engine detaches the disks that the snapshot lacks
// and goes back to the snapshot, with the VM's settings and NICs. A disk attached in between is deleted.

// undoWindow is how long the engine may take to begin that undo. It skips it if the VM is locked at that moment.
const undoWindow = 20 * time.Second

var errUndoStuck = errors.New("it is down, and the engine has not removed its stateless snapshot. " +
	"Start it once in the portal, which only removes that snapshot")

// IsStateless reports whether the VM is set to run stateless. A pool has rules of its own for its VMs.
func (vm *VM) IsStateless() bool { return client.Value(vm.Stateless) && vm.Pool == nil }

func (vm *VM) awaitsUndo() bool { return vm.Status == VMDown && vm.IsStateless() }

// RunsStateless reports whether the VM's next shutdown will undo what has been done to it since its start.
func (c VMs) RunsStateless(ctx context.Context, vm *VM) (bool, error) {
	if vm.Status.IsOff() || !vm.RunOnce || vm.Pool != nil {
		return !vm.Status.IsOff() && vm.IsStateless(), nil
	}
	snapshots, err := Snapshots(c).List(ctx, vm.ID) // Run Once decides for itself
	return slices.ContainsFunc(snapshots, Snapshot.isStateless), err
}

// StatelessDisks lists the disks that the next shutdown of a stateless VM takes back to what they were at its start.
func (c VMs) StatelessDisks(ctx context.Context, vmID string) ([]string, error) {
	snapshots, err := Snapshots(c).List(ctx, vmID)
	if at := slices.IndexFunc(snapshots, Snapshot.isStateless); at >= 0 {
		return Snapshots(c).disksIn(ctx, vmID, snapshots[at].ID)
	}
	return nil, err
}

// statelessWork reports whether a VM has a stateless snapshot, and whether the engine is at work on any snapshot.
func (c VMs) statelessWork(ctx context.Context, vmID string) (exists, busy bool, err error) {
	snapshots, err := client.List[Snapshot](ctx, c, client.Path("vms", vmID, "snapshots"), nil)
	busy = slices.ContainsFunc(snapshots, Snapshot.isLocked)
	return slices.ContainsFunc(snapshots, Snapshot.isStateless), busy, err
}

// awaitUndo waits until the engine has undone a stateless run, or the VM runs again.
// If the engine has skipped the undo, it asks for it in the only way there is: a start, which then does nothing else.
func (c VMs) awaitUndo(ctx context.Context, vmID string) error {
	lastBusy, asked := c.Now(), false
	return c.Wait(ctx, "the engine to undo the stateless run", func() (bool, error) {
		exists, busy, err := c.statelessWork(ctx, vmID)
		if busy {
			lastBusy = c.Now()
		}
		if err != nil || busy || !exists {
			return !busy, err
		}
		vm, err := c.Get(ctx, vmID, VMParts{})
		switch {
		case err != nil || !vm.Status.IsOff():
			return true, err
		case c.Since(lastBusy) < undoWindow:
			return false, nil
		case asked:
			return false, c.Explain(ctx, errUndoStuck)
		}
		lastBusy, asked = c.Now(), true
		return false, c.askForUndo(ctx, vmID)
	})
}

// askForUndo does not insist: once the snapshot has gone, another attempt would really start the VM.
func (c VMs) askForUndo(ctx context.Context, vmID string) error {
	err := client.ActOnce(ctx, c, client.Path("vms", vmID, "start"))
	if client.IsBusy(err) {
		return nil
	}
	return err
}
