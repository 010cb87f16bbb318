package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
)

// putInBin renames a VM, and takes it out of its restart group.
func putInBin(ctx context.Context, engine *resources.Engine, vm *client.VM, name string) error {
	comment, _ := splitComment(client.Value(vm.Comment))
	_, err := engine.UpdateVM(ctx, vm.ID, client.Settings{Name: &name, Comment: comment.Ptr(), DeleteProtected: new(false)})
	return err
}

// restorable lists the recycled VMs that a create could bring back, the newest first.
func restorable(ctx context.Context, engine *resources.Engine, planned Model) ([]client.VM, error) {
	if !planned.Restore.Get() || !planned.Name.IsKnown() {
		return nil, nil
	}
	bin, err := engine.VMsContaining(ctx, recycle.Mark)
	if err != nil {
		return nil, err
	}
	bin = recycle.Matching(engine, bin, planned.Name.Get(), candidate)
	bin = slices.DeleteFunc(bin, func(vm client.VM) bool {
		var origin Model
		observeOrigin(&origin, &vm, Model{})
		return len(declared.Unmet(declared.Pick(planned, "template_id", "clone"), origin)) > 0
	})
	if !planned.ClusterID.IsKnown() {
		return bin, nil
	}
	return inDataCenterOf(ctx, engine, planned.ClusterID.Get(), bin)
}

func announceRestore(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) (bool, error) {
	found, err := restorable(ctx, engine, p.Planned)
	if len(found) > 0 {
		recycle.Announce(p.Diagnostics, "VM", found[0].ID, client.Value(found[0].Name))
	}
	return len(found) > 0, err
}

// restore runs the steps of an update on a recycled VM, the first of which gives it its name back.
func restore(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], recycled client.VM) error {
	before, err := engine.VM(ctx, recycled.ID, client.VMParts{Hardware: true})
	if err != nil {
		return resources.While("reading the recycled VM "+recycled.ID, err)
	}
	j := &job{Apply: a, engine: engine, id: before.ID, unfinished: true, restoring: true}
	return recycle.Restore(ctx, a, before.ID, func() error { return j.run(ctx) }, func(ctx context.Context) error {
		vm, err := engine.VM(ctx, before.ID, client.VMParts{Hardware: true})
		if err == nil {
			err = putInBin(ctx, engine, vm, client.Value(before.Name))
		}
		if err == nil && before.Status.IsOff() {
			err = shutDown(ctx, engine, a, a.Planned, vm)
		}
		if err == nil && before.Status.IsOff() && vm.IsStateless() { // the undo brings back the name that it started with
			if vm, err = engine.SettledVM(ctx, vm.ID, client.VMParts{Hardware: true}); err == nil {
				err = putInBin(ctx, engine, vm, client.Value(before.Name))
			}
		}
		if err != nil {
			return err
		}
		if err := detach(ctx, engine, vm.ID, without(attachedIDs(vm), attachedIDs(before)...)); err != nil {
			return err
		}
		return releasePorts(ctx, engine, vm, a.Planned)
	})
}
