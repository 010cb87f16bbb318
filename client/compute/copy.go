package compute

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
)

// A VM is copied from one of its snapshots. The engine's own clone action gives no id, ignores
// what is asked for each disk, and stalls all storage work when it fails.

// CopiedAlias is what the engine calls the copy of a disk, whatever is asked for.
func CopiedAlias(alias, vmName string) string { return alias + "_" + vmName }

// Saved reads the settings that a snapshot holds.
func (c Snapshots) Saved(ctx context.Context, vmID, id string) (Settings, error) {
	snapshot, err := client.Get[struct {
		VM Settings `xml:"vm"`
	}](ctx, c, client.Path("vms", vmID, "snapshots", id), nil)
	return client.Value(snapshot).VM, err
}

// Copy asks for a VM that is a full copy of a snapshot, and returns its id, which the engine chooses. See Await.
func (c VMs) Copy(ctx context.Context, vm *VM, snapshotID string) (string, error) {
	name := client.Value(vm.Name)
	before, err := c.Named(ctx, name) // those of other data centers
	if err != nil {
		return "", err
	}
	vm.Snapshot = &client.Ref{ID: snapshotID}
	made, err := client.Create(ctx, c, "/vms", nil, vm, func(ctx context.Context) (*VM, error) {
		after, err := c.Named(ctx, name)
		return client.First(after, err, func(found VM) bool {
			return !slices.ContainsFunc(before, func(old VM) bool { return old.ID == found.ID })
		})
	})
	return client.Value(made).ID, err
}

// MendCopy is Templates.Mend for a copy of a VM.
func (c VMs) MendCopy(ctx context.Context, vm *VM, source Settings) error {
	change := vm.repairsFrom(source)
	if change == (Settings{}) {
		return nil
	}
	_, err := c.Update(ctx, vm.ID, change)
	return err
}
