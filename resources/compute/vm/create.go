package vm

import (
	"context"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// create makes the bare VM, and then runs the steps of an update.
func create(ctx context.Context, e engine, a *lifecycle.Apply[Model]) (err error) {
	arrived := arrive(e.Run, a.Planned)
	defer func() { arrived(err) }()
	if err := takeOver(ctx, e, a); err != nil {
		return err
	}
	recycled, err := restorable(ctx, e, a.Planned)
	if err != nil {
		return lifecycle.While("looking in the recycle bin", err)
	}
	for _, vm := range recycled {
		if recycle.Claim(e.Run, vm.ID) {
			return restore(ctx, e, a, vm)
		}
	}

	if a.Planned.SourceVMID.IsKnown() {
		return createCopy(ctx, e, a)
	}
	template, err := e.Templates.Get(ctx, a.Planned.TemplateID.Get())
	if err != nil {
		return lifecycle.Blame(attr.TemplateID, lifecycle.While("reading its template", err))
	}
	if err := verify(ctx, e, a.Change, inheritance(template, a.Planned), "it was not made", (*inquiry).room); err != nil {
		return err
	}
	request, err := creationRequest(ctx, e, a.Planned, template)
	if err != nil {
		return err
	}
	if err := a.Made(request.ID, e.VMs.Create(ctx, request, a.Planned.Clone.Get())); err != nil {
		return err
	}
	a.Done(settings.Without(attr.DeleteProtected, attr.InstanceTypeID))
	if err := e.Created(ctx, awaitCreation(ctx, e, a)); err != nil {
		return err
	}
	e.Mover.Inherit(ctx, a.Planned.Name.Get(), request.ID)
	return (&job{Apply: a, engine: e, id: request.ID, unfinished: true, firstBoot: true}).run(ctx)
}

// inheritance returns the settings that a new VM takes from its template.
func inheritance(template *compute.Template, planned Model) Model {
	m := fromEngine(template.Settings)
	if planned.Memory != (schema.Int{}) && !planned.Memory.IsUnknown() { // the engine then derives these two anew
		m.MaximumMemory, m.GuaranteedMemory = schema.Int{}, schema.Int{}
	}
	if planned.OSType.IsKnown() && isWindows(planned.OSType.Get()) != isWindows(m.OSType.Get()) {
		m.TimeZone = schema.Known("") // the default of the other family
	}
	if planned.BIOSType.IsUnknown() && template.ID == compute.BlankTemplateID {
		m.BIOSType = schema.String{} // the cluster's
	}
	return m
}

// creationRequest leaves out the initialization, whose password the template's would
// silently overrule, protection, which would make a half-made VM irreplaceable,
// and the instance type, with which the engine drops the template's NICs.
func creationRequest(ctx context.Context, e engine, planned Model, template *compute.Template) (vm *compute.VM, err error) {
	inherited := inheritance(template, planned)
	goal := declared.Overlay(declared.Pick(inherited, placement), planned)
	fields := declared.NotNull(planned).Only(settings).Without(declared.Unknown(planned), attr.InstanceTypeID)
	if inherited.TimeZone == schema.Known("") {
		goal.TimeZone, fields = schema.Known(planned.TimeZone.Get()), fields.With(attr.TimeZone)
	}
	if goal.memo.marks = (marks{Group: groupOf(planned)}); goal.memo.Group != "" {
		goal.Comment, fields = schema.Known(planned.Comment.Get()), fields.With(attr.Comment)
	}
	vm = &compute.VM{ID: uuid.NewString(), Settings: toEngine(goal, fields), Template: &client.Ref{ID: template.ID}}
	vm.DeleteProtected = new(false)
	vm.Attachments, err = diskOverrides(ctx, e, planned)
	return vm, err
}

// awaitCreation records the native disks as early as it can, and again when the copy is complete.
func awaitCreation(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	id := a.State.ID.Get()
	vm, err := e.VMs.Get(ctx, id, compute.VMParts{Hardware: true})
	if err == nil && vm.Status.IsPassing() {
		if len(vm.Attachments.All()) > 0 && vm.Status == compute.VMImageLocked { // nobody can attach a disk yet
			a.State.Disks = nativeDisks(vm, schema.Map[NativeDisk]{}, attachedIDs(vm))
		}
		if vm, err = e.VMs.Await(ctx, id); err == nil {
			vm.Attachments, err = e.Attachments.WithDisks(ctx, client.Path("vms", id, "diskattachments"))
		}
	}
	if err != nil {
		return err
	}
	natives, err := copiesOfTemplateDisks(ctx, e, vm, a.Planned.TemplateID.Get())
	a.State.Disks = nativeDisks(vm, a.State.Disks, union(natives, a.State.nativeIDs()...))
	return err
}
