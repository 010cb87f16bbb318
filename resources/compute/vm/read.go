package vm

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// views are a VM as it runs, and as it will after its next start.
type views struct {
	vm            *compute.VM
	running, next Model
	// stateless means that the VM runs, and its shutdown will undo what is changed meanwhile.
	stateless bool
}

// viewsOf reads some fittings, and the next-run settings if there are any. The memo supplies what the engine hides.
func viewsOf(ctx context.Context, e engine, vm *compute.VM, remembered memo, wanted schema.Fields) (views, error) {
	v := views{vm: vm, running: fromEngine(vm.Settings)}
	if vm.RunOnce {
		v.running.BootOrder.SetUnknown()
	}
	v.next = v.running
	err := v.withFittings(ctx, e, wanted)
	if err != nil {
		return v, err
	}
	if v.stateless, err = e.VMs.RunsStateless(ctx, vm); err != nil || !v.hasStaged() {
		return v, err
	}
	staged, err := e.VMs.NextRun(ctx, vm.ID)
	if err != nil {
		return v, err
	}
	declared.Copy(&v.next, fromEngine(staged.Settings), stageable.Without(devices))
	v.next = declared.Overlay(v.next, declared.Decode(remembered.StagedDevices))
	v.running = declared.Overlay(v.running, declared.Decode(remembered.Masked))
	return v, nil
}

func (v views) hasStaged() bool { return v.vm.HasNextRun && !v.vm.Status.IsOff() }

func (v views) pending() schema.Fields {
	return declared.Unmet(v.next, v.running).With(declared.Unmet(v.running, v.next)).Only(stageable)
}

func fetch(ctx context.Context, e engine, r *lifecycle.Read[Model], parts compute.VMParts) (*compute.VM, error) {
	if r.Refreshing {
		return e.VMs.Refresh(ctx, r.Prior.ID.Get(), r.Prior.Name.Get(), parts)
	}
	return e.VMs.Get(ctx, r.Prior.ID.Get(), parts)
}

// read makes at most one request for an ordinary VM. What costs the engine more is read only if it is managed.
func read(ctx context.Context, e engine, r *lifecycle.Read[Model]) (Model, error) {
	prior, found, managed := r.Prior, r.Fill != schema.FillNone, declared.NotNull(r.Prior)
	if r.Fill == schema.FillAll {
		managed = managed.With(fittings)
	}
	vm, err := fetch(ctx, e, r, compute.VMParts{
		Hardware: true, Tags: found || !prior.Tags.IsNull(), CD: found || !prior.CDROMID.IsNull(),
		Devices: found || managed.Has(devices) || prior.memo.StagedDevices != nil,
	})
	if err != nil {
		return Model{}, err
	}
	if recycle.Holds(client.Value(vm.Name)) {
		return Model{}, client.ErrNotFound
	}
	v, err := viewsOf(ctx, e, vm, prior.memo, fittings.Only(managed))
	if err != nil {
		return Model{}, err
	}

	m := v.next
	observeRun(&m, vm)
	observeOrigin(&m, vm, prior)
	observeFittings(&m, prior, managed)
	placeHugePages(&m, r)
	m.RestartPending, m.PlannedRestart = schema.SetOf(v.pending().Names()), prior.PlannedRestart
	m.memo = v.memo(prior.memo)
	m.memo.Tolerated = v.tolerated(r).Names()
	m.memo.observeStop(vm, r)
	if r.Adopting && vm.Status.IsOff() && prior.PowerState.Get() == up && !m.memo.WasRunning { // its create may have been killed
		if m.memo.WasRunning, err = e.VMs.HasNeverRun(ctx, vm.ID); err != nil && !client.IsDenied(err) {
			return Model{}, err
		}
	}
	m.Initialization = observeInitialization(vm.Initialization, prior.Initialization, r.Fill)
	doubtScript(&m, r)
	m.CDROMID, m.Tags = schema.NonZero(vm.CD()), tagsOf(vm)
	if r.Fill == schema.FillAll {
		m.RestartGroup = schema.NonZero(m.memo.Group)
		if !m.HighAvailability.Get() {
			m.LeaseDomainID.SetUnknown() // a leftover that no manifest may hold
		}
	}
	if found || !prior.AffinityGroupIDs.IsNull() {
		if m.AffinityGroupIDs, err = affinityGroupsOf(ctx, e, vm); err != nil {
			return Model{}, err
		}
	}
	if r.Fill == schema.FillAll || !prior.LabelIDs.IsNull() {
		if m.LabelIDs, err = affinityLabelsOf(ctx, e, vm.ID); err != nil {
			return Model{}, err
		}
	}
	if err := observeFilterParameters(ctx, e, &m, vm.ID, r); err != nil {
		return Model{}, err
	}
	if err := observePorts(ctx, e, &m, r); err != nil {
		return Model{}, err
	}
	m.memo.OtherNICs = otherNICs(m, prior)
	observeAddresses(&m, vm, r)
	hideOthers(&m, prior)
	err = observeDisks(ctx, e, &m, vm, r)
	m.memo.HalfCopied, m.memo.InterimLeft = len(unnamedCopies(vm, m)) > 0, prior.memo.InterimLeft
	noteRefreshed(e.Run, m, r)
	return m, err
}

func observeRun(m *Model, vm *compute.VM) {
	m.Status, m.HostID, m.PowerState = schema.Known(string(vm.Status)), schema.NonZero(vm.Host.RefID()), schema.Known(up)
	if vm.Status.IsOff() || vm.Status == compute.VMSuspended {
		m.PowerState = schema.Known(down)
	}
	m.NICs = nicsOf(vm.NICs.All())
}

func observeOrigin(m *Model, vm *compute.VM, prior Model) {
	m.SourceVMID, m.SourceSnapshotID = prior.SourceVMID, prior.SourceSnapshotID // the engine keeps no record of them
	switch source := vm.Source(); {
	case source != "" && source != compute.BlankTemplateID:
		m.TemplateID, m.Clone = schema.Known(source), schema.Known(vm.Template.RefID() == compute.BlankTemplateID)
	case prior.TemplateID.Or(compute.BlankTemplateID) != compute.BlankTemplateID: // a clone may have forgotten its source
		m.TemplateID.SetUnknown()
		m.Clone.SetUnknown()
	default:
		m.TemplateID = schema.Known(compute.BlankTemplateID)
		m.Clone.SetUnknown()
	}
}

// memo returns what later plans need to know.
func (v views) memo(earlier memo) memo {
	pending := v.pending()
	running := declared.Overlay(declared.Pick(declared.Decode(earlier.Running), devices, fittings),
		declared.Pick(v.running, stageable, fittings))
	m := memo{
		Running:       declared.Encode(running),
		StagedDevices: declared.Encode(declared.Pick(v.next, pending.Only(devices))),
		Attached:      attachedDisks(v.vm),
		Protected:     v.running.DeleteProtected.Get(),
		Pooled:        v.vm.Pool != nil,
		marks:         v.running.memo.marks,
		Stateless:     v.stateless || v.vm.Status.IsOff() && v.vm.IsStateless(),
	}
	if v.hasStaged() {
		m.Masked = earlier.Masked
	}
	return m
}

// tolerated returns the pending settings that call for no restart, because no apply has staged them for one.
// With ignore_changes the manifest seems to ask for whatever someone else has staged.
func (v views) tolerated(r *lifecycle.Read[Model]) schema.Fields {
	earlier := named(r.Prior.memo.Tolerated)
	switch {
	case v.running.memo.Restarting:
		return nil
	case r.Fill != schema.FillNone || r.Lost:
		return v.pending()
	case r.AfterFailure:
		return v.pending().Only(earlier)
	default:
		return v.pending().Only(earlier, declared.Changed(r.Prior, v.next))
	}
}
