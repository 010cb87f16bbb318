package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/disk"
)

// putInBin renames a VM, and takes it out of its restart group.
func putInBin(ctx context.Context, e engine, vm *compute.VM, name string) error {
	comment, _ := splitComment(client.Value(vm.Comment))
	_, err := e.VMs.Update(ctx, vm.ID, compute.Settings{Name: &name, Comment: comment.Ptr(), DeleteProtected: new(false)})
	return err
}

// restorable lists the recycled VMs that a create could bring back, the newest first.
func restorable(ctx context.Context, e engine, planned Model) ([]compute.VM, error) {
	if !planned.Restore.Get() || !planned.Name.IsKnown() {
		return nil, nil
	}
	bin, err := e.VMs.Containing(ctx, recycle.Mark)
	if err != nil {
		return nil, err
	}
	bin = recycle.Matching(e.Run, bin, planned.Name.Get(), candidate)
	bin = slices.DeleteFunc(bin, func(vm compute.VM) bool {
		var origin Model
		observeOrigin(&origin, &vm, Model{})
		return len(declared.Unmet(declared.Pick(planned, attr.TemplateID, attr.Clone), origin)) > 0
	})
	if !planned.ClusterID.IsKnown() {
		return bin, nil
	}
	return inDataCenterOf(ctx, e, planned.ClusterID.Get(), bin)
}

func announceRestore(ctx context.Context, e engine, p *lifecycle.Plan[Model]) (bool, error) {
	found, err := restorable(ctx, e, p.Planned)
	if len(found) > 0 {
		recycle.Announce(p.Diagnostics, "VM", found[0].ID, client.Value(found[0].Name))
	}
	return len(found) > 0, err
}

// restore runs the steps of an update on a recycled VM, the first of which gives it its name back.
func restore(ctx context.Context, e engine, a *lifecycle.Apply[Model], recycled compute.VM) error {
	before, err := e.VMs.Get(ctx, recycled.ID, compute.VMParts{Hardware: true})
	if err != nil {
		return lifecycle.While("reading the recycled VM "+recycled.ID, err)
	}
	j := &job{Apply: a, engine: e, id: before.ID, unfinished: true, restoring: true}
	return recycle.Restore(ctx, a, before.ID, func() error { return j.run(ctx) }, func(ctx context.Context) error {
		vm, err := e.VMs.Get(ctx, before.ID, compute.VMParts{Hardware: true})
		if err == nil {
			err = putInBin(ctx, e, vm, client.Value(before.Name))
		}
		if err == nil && before.Status.IsOff() {
			err = stopper{a, e, vm.ID, a.Planned, nil}.shutDown(ctx)
		}
		if err == nil && before.Status.IsOff() && vm.IsStateless() { // the undo brings back the name that it started with
			if vm, err = e.VMs.Settled(ctx, vm.ID, compute.VMParts{Hardware: true}); err == nil {
				err = putInBin(ctx, e, vm, client.Value(before.Name))
			}
		}
		if err != nil {
			return err
		}
		if err := detach(ctx, e, vm.ID, without(attachedIDs(vm), union(attachedIDs(before), disk.MadeFor(vm)...)...)); err != nil {
			return err
		}
		return releasePorts(ctx, e, vm, a.Planned)
	})
}
