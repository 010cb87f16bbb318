package vm

import (
	"context"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// create makes the bare VM, and then runs the steps of an update.
func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	recycled, err := restorable(ctx, engine, a.Planned)
	if err != nil {
		return resources.While("looking in the recycle bin", err)
	}
	for _, vm := range recycled {
		if recycle.Claim(engine, vm.ID) {
			return restore(ctx, engine, a, vm)
		}
	}

	template, err := engine.Template(ctx, a.Planned.TemplateID.Get())
	if err != nil {
		return resources.Blame(schema.At("template_id"), resources.While("reading its template", err))
	}
	if err := verify(ctx, engine, a.Change, inheritance(template, a.Planned), "it was not made", (*inquiry).room); err != nil {
		return err
	}
	request, err := creationRequest(ctx, engine, a.Planned, template)
	if err != nil {
		return err
	}
	if err := a.Made(request.ID, engine.CreateVM(ctx, request, a.Planned.Clone.Get())); err != nil {
		return err
	}
	a.Done(without(settings, "delete_protected")...)
	if err := engine.Created(ctx, awaitCreation(ctx, engine, a)); err != nil {
		return err
	}
	return (&job{Apply: a, engine: engine, id: request.ID, unfinished: true, firstBoot: true}).run(ctx)
}

// inheritance returns the settings that a new VM takes from its template.
func inheritance(template *client.Template, planned Model) Model {
	m := fromEngine(template.Settings)
	if planned.Memory != (schema.Int{}) && !planned.Memory.IsUnknown() { // the engine then derives these two anew
		m.MaximumMemory, m.GuaranteedMemory = schema.Int{}, schema.Int{}
	}
	if planned.OSType.IsKnown() && isWindows(planned.OSType.Get()) != isWindows(m.OSType.Get()) {
		m.TimeZone = schema.Known("") // the default of the other family
	}
	if planned.BIOSType.IsUnknown() && template.ID == client.BlankTemplateID {
		m.BIOSType = schema.String{} // the cluster's
	}
	return m
}

// creationRequest leaves out the initialization, whose password the template's would
// silently overrule, and protection, which would make a half-made VM irreplaceable.
func creationRequest(ctx context.Context, engine *resources.Engine, planned Model, template *client.Template) (vm *client.VM, err error) {
	inherited := inheritance(template, planned)
	goal := declared.Overlay(declared.Pick(inherited, placement...), planned)
	names := known(planned, only(declared.Set(planned), settings...))
	if inherited.TimeZone == schema.Known("") {
		goal.TimeZone, names = schema.Known(planned.TimeZone.Get()), union(names, "time_zone")
	}
	if goal.memo.Group = groupOf(planned); goal.memo.Group != "" {
		goal.Comment, names = schema.Known(planned.Comment.Get()), union(names, "comment")
	}
	vm = &client.VM{ID: uuid.NewString(), Settings: toEngine(goal, names), Template: &client.Ref{ID: template.ID}}
	vm.DeleteProtected = new(false)
	vm.Attachments, err = diskOverrides(ctx, engine, planned)
	return vm, err
}

// awaitCreation records the native disks as early as it can, and again when the copy is complete.
func awaitCreation(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	id := a.State.ID.Get()
	vm, err := engine.VM(ctx, id, client.VMParts{Hardware: true})
	if err == nil && vm.Status.IsPassing() {
		if len(vm.Attachments.All()) > 0 && vm.Status == client.VMImageLocked { // nobody can attach a disk yet
			a.State.Disks = nativeDisks(vm, schema.Map[NativeDisk]{}, attachedIDs(vm))
		}
		if _, err = engine.AwaitVM(ctx, id); err == nil {
			vm, err = engine.VM(ctx, id, client.VMParts{Hardware: true})
		}
	}
	if err != nil {
		return err
	}
	natives, err := copiesOfTemplateDisks(ctx, engine, vm, a.Planned.TemplateID.Get())
	a.State.Disks = nativeDisks(vm, a.State.Disks, union(natives, a.State.nativeIDs()...))
	return err
}
