package template

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

const stopFirst = `Give it power_state = "down", or copy a snapshot of it with snapshot_id`

var errNotBase = errors.New("a later version takes its name from the base. Rename that, and write name = zvirt_template.BASE.name here")

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	unlockName, err := lockName(ctx, e, a.Planned.Name)
	if err != nil {
		return err
	}
	defer unlockName()
	unlockVM, err := e.VMs.Lock(ctx, a.Planned.VMID.Get())
	if err != nil {
		return err
	}
	defer unlockVM()

	named, err := e.Templates.Named(ctx, a.Planned.Name.Get())
	if err != nil {
		return err
	}
	vm, err := e.VMs.Settled(ctx, a.Planned.VMID.Get(), compute.VMParts{Hardware: len(a.Planned.Disks.Keys()) > 0})
	if err != nil {
		return blameVM(a.Planned, err)
	}
	request, err := describe(ctx, e, a.Planned, vm, named)
	if err != nil {
		return err
	}
	if err := a.Made(e.Templates.Create(ctx, request, a.Planned.Seal.Get(), named)); err != nil {
		return err
	}
	a.Done(attr.Name, attr.Description, attr.DeleteProtected)
	made, err := e.Templates.Await(ctx, a.State.ID.Get())
	if err == nil && made.Status == "illegal" {
		return e.Explain(ctx, errors.New("the engine has marked it illegal"))
	}
	if err := e.Created(ctx, err); err != nil {
		return err
	}
	if a.Planned.SnapshotID.IsKnown() {
		if err := e.Templates.Mend(ctx, made, vm.Settings); err != nil {
			return lifecycle.While("restoring what the snapshot has lost of its initialization", err)
		}
	}
	if !lookup.Passes(a.Planned.VersionName, client.Value(made.VersionName)) {
		if err := e.Templates.Update(ctx, made.ID, toEngine(declared.Pick(a.Planned, attr.VersionName))); err != nil {
			return lifecycle.While("naming its version", err)
		}
	}
	return placeCopies(ctx, e, a)
}

// describe returns the request for a template, given those that already have its name.
func describe(ctx context.Context, e engine, planned model, vm *compute.VM, named []compute.Template) (compute.Template, error) {
	request := toEngine(planned)
	overrides, err := diskOverrides(planned, vm)
	if err != nil {
		return request, err
	}
	request.Source = &compute.TemplateSource{ID: vm.ID, Disks: overrides}
	mapping.LinkRef(mapping.ToEngine, &planned.SnapshotID, &request.Source.Snapshot)
	if request.Source.Snapshot == nil && vm.Status != compute.VMDown {
		return request, lifecycle.Blame(attr.VMID, fmt.Errorf("VM %q is %s, and was left so. %s",
			client.Value(vm.Name), vm.Status, stopFirst))
	}
	versions, err := inDataCenterOf(ctx, e, vm.Cluster.RefID(), named)
	if len(versions) > 0 && planned.VersionName.IsKnown() {
		request.Base = versions[0].Base
	} else {
		request.VersionName = nil // the engine takes it only together with a base
	}
	return request, err
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := placeCopies(ctx, e, a); err != nil {
		return err
	}
	if a.Done(attr.Disks); !a.Changed(attr.Name, attr.VersionName, attr.Description, attr.DeleteProtected) {
		return nil
	}
	unlock, err := lockName(ctx, e, a.Prior.Name)
	if err != nil {
		return err
	}
	defer unlock()
	current, err := e.Templates.Await(ctx, a.Prior.ID.Get())
	if err != nil {
		return err
	}
	delta := a.Delta()
	if !current.IsBase() && !lookup.Passes(delta.Name, client.Value(current.Name)) {
		return lifecycle.Blame(attr.Name, errNotBase)
	}
	return e.Templates.Update(ctx, current.ID, toEngine(delta))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	unlock, err := lockName(ctx, e, a.Prior.Name)
	if err != nil {
		return err
	}
	defer unlock()
	id := a.Prior.ID.Get()
	if a.HalfMade && a.Prior.DeleteProtected.Get() { // the protection is our own, on something never finished
		if _, err = e.Templates.Await(ctx, id); err == nil {
			err = e.Templates.Update(ctx, id, toEngine(model{DeleteProtected: schema.Known(false)}))
		}
		if client.UnlessGone(err) != nil {
			return lifecycle.While("lifting its delete protection", err)
		}
	}
	return e.Templates.Delete(ctx, id)
}
