package vm

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// createCopy makes a copy as the original is, and then runs the steps of an update.
func createCopy(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	source, err := copyOriginal(ctx, e, a)
	if err != nil {
		return err
	}
	id := a.State.ID.Get()
	vm, err := e.VMs.Get(ctx, id, compute.VMParts{})
	if err == nil {
		err = e.VMs.MendCopy(ctx, vm, source.Settings)
	}
	if err != nil {
		return lifecycle.While("restoring what the snapshot has lost of its initialization", err)
	}
	e.Mover.Inherit(ctx, a.Planned.Name.Get(), id)
	return (&job{Apply: a, engine: e, id: id, unfinished: true, firstBoot: true}).run(ctx)
}

// copyOriginal returns the source VM, once the engine has done with it.
func copyOriginal(ctx context.Context, e engine, a *lifecycle.Apply[Model]) (*compute.VM, error) {
	sourceID, snapshotID := a.Planned.SourceVMID.Get(), a.Planned.SourceSnapshotID.Get()
	unlock, err := e.VMs.Lock(ctx, sourceID)
	if err != nil {
		return nil, err
	}
	defer unlock()
	source, err := e.VMs.Get(ctx, sourceID, compute.VMParts{})
	if err != nil {
		return nil, lifecycle.Blame(attr.SourceVMID, lifecycle.While("reading its source", err))
	}
	if err := verify(ctx, e, a.Change, fromEngine(source.Settings), "it was not made", (*inquiry).room); err != nil {
		return nil, err
	}
	if snapshotID == "" {
		defer func() { dropInterimSnapshot(e, a, snapshotID) }()
		if snapshotID, err = takeInterimSnapshot(ctx, e, a.Planned); err != nil {
			return nil, lifecycle.Blame(attr.SourceVMID, lifecycle.While("taking a snapshot of its source", err))
		}
	}
	o, err := readOriginal(ctx, e, sourceID, snapshotID)
	if err != nil {
		return nil, lifecycle.Blame(attr.SourceVMID, lifecycle.While("reading its source", err))
	}
	// Protection would make a half-made VM irreplaceable, and the marks in the comment are the original's.
	comment, _ := splitComment(client.Value(o.settings.Comment))
	request := &compute.VM{Settings: toEngine(a.Planned, attr.Name, attr.ClusterID, attr.QuotaID)}
	request.Comment, request.DeleteProtected = comment.Ptr(), new(false)
	if request.Attachments, err = overridesOf(ctx, e, a.Planned, o.disks); err != nil {
		return nil, err
	}
	if err := a.Made(e.VMs.Copy(ctx, request, snapshotID)); err != nil {
		return nil, err
	}
	a.Done(attr.Name, attr.ClusterID)
	if _, err = e.VMs.Await(ctx, a.State.ID.Get()); err == nil {
		err = recordCopiedDisks(ctx, e, a)
	}
	return o.vm, e.Created(ctx, err)
}

func recordCopiedDisks(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	vm, err := e.VMs.Get(ctx, a.State.ID.Get(), compute.VMParts{Hardware: true})
	if err == nil {
		a.State.Disks = copiedDisks(vm)
	}
	return err
}

// copiedDisks returns the disks of a new copy that are still called as the engine has named them, by the original's aliases.
func copiedDisks(vm *compute.VM) schema.Map[NativeDisk] {
	keyed, ids := schema.MapOf[NativeDisk](nil), []string(nil)
	for _, attached := range vm.Attachments.All() {
		if key, isCopied := strings.CutSuffix(attached.Alias(), compute.CopiedAlias("", client.Value(vm.Name))); isCopied {
			if ids = append(ids, attached.ID); slices.Contains(keyed.Keys(), key) {
				key += "/" + attached.ID
			}
			keyed = keyed.With(key, NativeDisk{ID: schema.Known(attached.ID)})
		}
	}
	return nativeDisks(vm, keyed, ids)
}

// findNatives is for a state that does not list the native disks. A copy's go by their aliases only until
// one has its mark, since from then on an apply may have attached others.
func findNatives(ctx context.Context, e engine, vm *compute.VM, state Model) (schema.Map[NativeDisk], error) {
	var found Model
	isMarked := func(a storage.Attachment) bool {
		return disk.IsMarkedFor(vm.ID, a.Disk) || state.block(a.ID).DiskID.IsKnown()
	}
	if state.SourceVMID.IsKnown() && !state.Imported.Get() && !slices.ContainsFunc(vm.Attachments.All(), isMarked) {
		found.Disks = copiedDisks(vm)
	}
	ids, err := disk.Natives(ctx, e.Templates, vm)
	return nativeDisks(vm, found.Disks, union(ids, found.nativeIDs()...)), err
}

// unnamedCopies returns the ids of the native disks that are still as the engine has copied them.
func unnamedCopies(vm *compute.VM, state Model) []string {
	if !state.SourceVMID.IsKnown() {
		return nil
	}
	return slices.DeleteFunc(only(Model{Disks: copiedDisks(vm)}.nativeIDs(), state.nativeIDs()...), func(id string) bool {
		return disk.IsMarkedFor(vm.ID, vm.Attachment(id).Disk)
	})
}

// nameCopiedDisks gives the disks of a copy the original's aliases, and the mark by which an import knows them.
func (j diskEditor) nameCopiedDisks(ctx context.Context) error {
	unnamed := unnamedCopies(j.vm, j.State)
	if j.Prior.ID.IsKnown() && (len(unnamed) > 0 || j.Prior.memo.InterimLeft) && j.Planned.SourceSnapshotID.IsNull() {
		dropInterimSnapshot(j.engine, j.Apply, "")
	}
	if len(unnamed) == 0 {
		return nil
	}
	for _, id := range unnamed {
		alias := strings.TrimSuffix(j.vm.Attachment(id).Alias(), compute.CopiedAlias("", client.Value(j.vm.Name)))
		named := disk.Model{Alias: schema.Known(alias), Description: schema.Known(disk.CopyMark(j.id))}
		if err := disk.Converge(ctx, j.Disks, id, named, func(...schema.Field) {}); err != nil {
			return lifecycle.While("naming disk "+alias, err)
		}
	}
	return j.load(ctx)
}

// interimDescription is that of the snapshot which a copy is made from. By it, the next attempt deletes one that was left behind.
func interimDescription(planned Model) string {
	return "For copying to " + planned.Name.Get() + " [terraform-copy]"
}

func takeInterimSnapshot(ctx context.Context, e engine, planned Model) (string, error) {
	sourceID := planned.SourceVMID.Get()
	if _, err := e.VMs.Idle(ctx, sourceID, nil); err != nil {
		return "", err
	}
	ctx = client.Correlate(ctx)
	id, err := e.Snapshots.Create(ctx, sourceID, compute.Snapshot{Description: interimDescription(planned)})
	if err != nil {
		return "", err
	}
	return id, e.Created(ctx, e.Snapshots.Await(ctx, sourceID, id))
}

// dropInterimSnapshot only warns of a failure. The copy is whole all the same, and must not be tainted for it.
func dropInterimSnapshot(e engine, a *lifecycle.Apply[Model], id string) {
	ctx, cancel := a.Recovery()
	defer cancel()
	sourceID, description := a.Planned.SourceVMID.Get(), interimDescription(a.Planned)
	snapshots, err := e.Snapshots.List(ctx, sourceID)
	for _, snapshot := range snapshots {
		if err == nil && snapshot.Description == description {
			id, err = snapshot.ID, e.Snapshots.Delete(ctx, sourceID, snapshot.ID)
		}
	}
	if a.State.memo.InterimLeft = client.UnlessGone(err) != nil; a.State.memo.InterimLeft {
		a.Warnf(attr.SourceVMID, "A snapshot may be left behind", "The snapshot %s of VM %s was not seen to go: %v. "+
			"The next apply tries again.", cmp.Or(id, description), sourceID, err)
	}
}
