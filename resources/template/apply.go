package template

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

const stopFirst = `Give it power_state = "down", or copy a snapshot of it with snapshot_id`

var errNotBase = errors.New("a later version takes its name from the base. Rename that, and write name = zvirt_template.BASE.name here")

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	unlockName, err := lockName(ctx, engine, a.Planned.Name)
	if err != nil {
		return err
	}
	defer unlockName()
	unlockVM, err := engine.Locks.Lock(ctx, a.Planned.VMID.Get())
	if err != nil {
		return err
	}
	defer unlockVM()

	named, err := engine.TemplatesNamed(ctx, a.Planned.Name.Get())
	if err != nil {
		return err
	}
	vm, err := engine.SettledVM(ctx, a.Planned.VMID.Get(), client.VMParts{})
	if err != nil {
		return blameVM(a.Planned, err)
	}
	request, err := describe(ctx, engine, a.Planned, vm, named)
	if err != nil {
		return err
	}
	if err := a.Made(engine.CreateTemplate(ctx, request, a.Planned.Seal.Get(), named)); err != nil {
		return err
	}
	a.Done("name", "description", "delete_protected")
	made, err := engine.AwaitTemplate(ctx, a.State.ID.Get())
	if err == nil && made.Status == "illegal" {
		return engine.Explain(ctx, errors.New("the engine has marked it illegal"))
	}
	if err := engine.Created(ctx, err); err != nil {
		return err
	}
	if a.Planned.SnapshotID.IsKnown() {
		if err := engine.MendTemplate(ctx, made, vm.Settings); err != nil {
			return resources.While("restoring what the snapshot has lost of its initialization", err)
		}
	}
	if resources.Passes(a.Planned.VersionName, client.Value(made.VersionName)) {
		return nil
	}
	return resources.While("naming its version", engine.UpdateTemplate(ctx, made.ID, toEngine(declared.Pick(a.Planned, "version_name"))))
}

// describe returns the request for a template, given those that already have its name.
func describe(ctx context.Context, engine *resources.Engine, planned Model, vm *client.VM, named []client.Template) (client.Template, error) {
	request := toEngine(planned)
	request.Source = &client.TemplateSource{ID: vm.ID}
	if resources.LinkRef(resources.ToEngine, &planned.SnapshotID, &request.Source.Snapshot); request.Source.Snapshot == nil && vm.Status != client.VMDown {
		return request, resources.Blame(schema.At("vm_id"), fmt.Errorf("VM %q is %s, and was left so. %s", client.Value(vm.Name), vm.Status, stopFirst))
	}
	versions, err := inDataCenterOf(ctx, engine, vm.Cluster.RefID(), named)
	if len(versions) > 0 && planned.VersionName.IsKnown() {
		request.Base = versions[0].Base
	} else {
		request.VersionName = nil // the engine takes it only together with a base
	}
	return request, err
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	if !a.Changed("name", "version_name", "description", "delete_protected") {
		return nil
	}
	unlock, err := lockName(ctx, engine, a.Prior.Name)
	if err != nil {
		return err
	}
	defer unlock()
	current, err := engine.AwaitTemplate(ctx, a.Prior.ID.Get())
	if err != nil {
		return err
	}
	delta := a.Delta()
	if !current.IsBase() && !resources.Passes(delta.Name, client.Value(current.Name)) {
		return resources.Blame(schema.At("name"), errNotBase)
	}
	return engine.UpdateTemplate(ctx, current.ID, toEngine(delta))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	unlock, err := lockName(ctx, engine, a.Prior.Name)
	if err != nil {
		return err
	}
	defer unlock()
	id := a.Prior.ID.Get()
	if a.HalfMade && a.Prior.DeleteProtected.Get() { // the protection is our own, on something never finished
		if _, err = engine.AwaitTemplate(ctx, id); err == nil {
			err = engine.UpdateTemplate(ctx, id, toEngine(Model{DeleteProtected: schema.Known(false)}))
		}
		if err != nil && !errors.Is(err, client.ErrNotFound) {
			return resources.While("lifting its delete protection", err)
		}
	}
	return engine.DeleteTemplate(ctx, id)
}
