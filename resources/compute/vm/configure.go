package vm

import (
	"cmp"
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func changing(fields schema.Fields, err error) error {
	if err == nil || len(fields) == 0 {
		return err
	}
	return lifecycle.Blame(fields[0], lifecycle.While("changing "+fields.String(), err))
}

// configurer changes a VM's own settings, and its CD.
type configurer struct{ *job }

// settingsDone records the goal in state. Protection is an unfinished VM's last step.
func (j configurer) settingsDone() {
	if j.unfinished {
		j.Done(settings.Without(attr.DeleteProtected))
	} else {
		j.Done(settings)
	}
}

// changeStopped repeats what was staged before a shutdown too, since the engine applies that late and may fail to.
func (j configurer) changeStopped(ctx context.Context) error {
	fields := j.changes.unmetSettings()
	if j.undone {
		fields = unmet(j.goal, j.running)
	}
	if fields.Has(attr.InstanceTypeID) && j.goal.InstanceTypeID.Get() != "" {
		if err := j.aimAtInstanceType(ctx); err != nil {
			return err
		}
		fields = fields.With(unmet(j.goal, j.running))
	}
	if j.Changed(attr.ClusterID) && j.Config.CPUProfileID.IsNull() { // the engine picks one of the new cluster
		fields = fields.Without(attr.CPUProfileID)
	}
	if err := j.setStopped(ctx, j.goal, fields); err != nil {
		return err
	}
	j.settingsDone()
	if shutsDown(&j.Change) && j.Changed(attr.NICs, diskLists) { // new firmware rewrites the disks' buses
		return j.load(ctx)
	}
	return nil
}

func (j configurer) takeBack(ctx context.Context, before checkpoint) error {
	old := declared.Target(j.goal, before.running)
	old.memo.marks = j.goal.memo.marks
	fields := unmet(old, j.running).With(j.changes.unmetSettings())
	if j.running.ClusterID == old.ClusterID {
		fields = fields.Without(attr.ClusterID)
	}
	return j.setStopped(ctx, old, fields)
}

func (j configurer) setStopped(ctx context.Context, goal Model, fields schema.Fields) error {
	// The move is a command of its own, and drops the placement hosts.
	if fields.Has(attr.ClusterID) {
		if _, err := j.VMs.Update(ctx, j.id, toEngine(goal, attr.ClusterID)); err != nil {
			return changing(schema.FieldsOf(attr.ClusterID), err)
		}
		j.vm.Cluster = &client.Ref{ID: goal.ClusterID.Get()}
		if fields = fields.Without(attr.ClusterID); len(goal.HostIDs.Items()) > 0 {
			fields = fields.With(placement)
		}
	}
	if len(fields) == 0 {
		return nil
	}
	vm, err := j.VMs.Update(ctx, j.id, toEngine(goal, fields))
	if err != nil {
		return changing(fields, err)
	}
	return confirm(goal, fields, vm)
}

// confirm catches the engine's silent rewrites, such as the values that an instance type imposes.
func confirm(goal Model, fields schema.Fields, vm *compute.VM) error {
	if missed := unmet(goal, fromEngine(vm.Settings)).Only(fields); len(missed) > 0 {
		return changing(missed, fmt.Errorf("%w; an instance type on the VM overrules some settings", client.ErrNoEffect))
	}
	return nil
}

// changeRunning hot-plugs what it can, changes the live settings, and stages the rest for the next start.
func (j configurer) changeRunning(ctx context.Context) error {
	whyNotPlugged, err := j.plug(ctx, j.changes.timed(byHotPlug))
	if err != nil {
		return err
	}
	if err := j.stage(ctx, j.goal, unmet(j.goal, j.next)); err != nil {
		return err
	}
	j.settingsDone()
	j.reportWaiting(cmp.Or(whyNotPlugged, client.ErrNoEffect))
	return nil
}

// reportWaiting warns of what was staged although the plan did not say so, and keeps later plans from restarting for it.
func (j configurer) reportWaiting(why error) {
	left := changesOf(&j.Change, j.goal, j.present())
	waiting := left.unmetSettings().Only(left.edited())
	surprises, tolerated := waiting.Only(j.changes.timed(byHotPlug)), named(j.State.memo.Tolerated).Without(waiting)
	if j.Planned.RestartPolicy.Get() != restartDefer && j.vm.Status != compute.VMSuspended {
		surprises, tolerated = surprises.With(j.cold(left)), tolerated.With(waiting)
	}
	if j.State.memo.Tolerated = tolerated.Names(); len(surprises) > 0 {
		j.Warnf(surprises[0], "Change waits for the next boot", "VM %s could not take the new %s while %s: %v. "+
			"The plan announced no restart, so none was made. "+
			"The change is saved, and listed in restart_pending until the VM next boots.",
			j.Planned.label(""), surprises, j.vm.Status, why)
		warnOfBootDamage(&j.Change, j.vm)
	}
}

// plug returns the engine's reason for a hot plug that had no effect and can be staged instead.
func (j configurer) plug(ctx context.Context, fields schema.Fields) (whyNot, err error) {
	if len(fields) == 0 || j.vm.Status != compute.VMUp {
		return nil, nil
	}
	if err := j.unstage(ctx); err != nil {
		return nil, err
	}
	if fields.Has(attr.LeaseDomainID) {
		fields = fields.With(attr.HighAvailability)
		if j.running.LeaseDomainID.IsKnown() && j.goal.LeaseDomainID.Get() != "" { // the engine moves no lease of a running VM
			if _, err := j.VMs.Update(ctx, j.id, compute.Settings{Lease: &compute.Lease{}}); err != nil {
				return nil, changing(schema.FieldsOf(attr.LeaseDomainID), err)
			}
		}
	}
	why := j.VMs.WatchHotPlug(ctx, j.id)
	if _, err := j.VMs.Update(ctx, j.id, toEngine(j.goal, fields)); err != nil {
		return nil, changing(fields, err)
	}
	if err := j.load(ctx); err != nil {
		return nil, err
	}
	missed := unmet(j.goal, j.running).Only(fields)
	if len(missed) == 0 {
		return nil, nil
	}
	// What a quota has stopped would pass unchecked if it were staged, and keep the VM from starting again.
	whyNot = why(ctx)
	if client.IsOverQuota(whyNot) || missed.Has(attr.LeaseDomainID) {
		return nil, changing(missed, whyNot)
	}
	return whyNot, nil
}

// unstage clears the way for a plain update, which discards what is staged and is
// refused while memory is. The goal still holds it all, so staging that puts it back.
func (j configurer) unstage(ctx context.Context) error {
	if j.next.Memory != schema.FromPtr(j.vm.Memory) {
		if err := j.stage(ctx, j.running, j.pending()); err != nil {
			return err
		}
	}
	j.next, j.State.memo.StagedDevices = j.running, nil
	return nil
}

// stage gives a running VM some settings of goal: the live ones at once, the others from its next start.
func (j configurer) stage(ctx context.Context, goal Model, fields schema.Fields) error {
	if len(fields) == 0 {
		return nil
	}
	next := declared.Overlay(j.next, declared.Pick(declared.Target(j.next, goal), fields))
	next.memo.marks = goal.memo.marks
	vm, err := j.send(ctx, next, toEngine(next, fields), fields.Has(stageable))
	if err != nil {
		return changing(fields, err)
	}
	j.next = next
	declared.Copy(&j.running, next, fields.Without(stageable))
	j.running.memo.marks = next.memo.marks
	return confirm(next, fields.Without(devices), vm)
}

func (j configurer) send(ctx context.Context, next Model, change compute.Settings, cold bool) (*compute.VM, error) {
	if j.vm.Status.IsOff() || !cold && !j.vm.HasNextRun {
		return j.VMs.Update(ctx, j.id, change)
	}
	// Every update forgets the pending devices that it does not repeat.
	pending := declared.Pick(next, unmet(next, j.running).Only(devices))
	repeated := toEngine(pending, devices)
	change.SerialConsole, change.TPM, change.Sound, change.RNG = repeated.SerialConsole, repeated.TPM, repeated.Sound, repeated.RNG
	vm, err := j.VMs.Stage(ctx, j.id, j.withFragile(change))
	if err != nil {
		return nil, err
	}
	j.vm.HasNextRun, j.State.memo.StagedDevices = true, declared.Encode(pending)
	j.vm.Comment = cmp.Or(change.Comment, j.vm.Comment)
	if j.vm.Status == compute.VMSuspended {
		j.State.memo.Masked = declared.Encode(declared.Pick(j.running, unmet(next, j.running).Only(stageable)))
	}
	return vm, nil
}

func (j configurer) changeCD(ctx context.Context) (err error) {
	cd := j.Delta().CDROMID
	if cd.IsKnown() && cd.Get() != j.vm.CD() {
		if err = j.unstage(ctx); err == nil {
			err = j.VMs.StoreCD(ctx, j.id, cd.Get())
		}
	}
	if err == nil && cd.IsKnown() && j.vm.Status == compute.VMUp {
		err = j.VMs.SwapCD(ctx, j.id, cd.Get())
	}
	if err == nil {
		j.Done(attr.CDROMID)
	}
	return changing(schema.FieldsOf(attr.CDROMID), err)
}
