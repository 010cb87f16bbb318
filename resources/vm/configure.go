package vm

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func changing(names []string, err error) error {
	if err == nil || len(names) == 0 {
		return err
	}
	return resources.Blame(schema.At(names[0]), resources.While("changing "+resources.List(names), err))
}

// settingsDone records the goal in state. Protection is an unfinished VM's last step.
func (j *job) settingsDone() {
	if j.unfinished {
		j.Done(without(settings, "delete_protected")...)
	} else {
		j.Done(settings...)
	}
}

// changeStopped gives a VM that is down all its settings.
func (j *job) changeStopped(ctx context.Context) error {
	if err := j.setStopped(ctx, j.goal, unmet(j.goal, j.running)); err != nil {
		return err
	}
	j.settingsDone()
	return nil
}

func (j *job) setStopped(ctx context.Context, goal Model, names []string) error {
	// The move is a command of its own, and drops the placement hosts.
	if slices.Contains(names, "cluster_id") {
		if _, err := j.engine.UpdateVM(ctx, j.id, toEngine(goal, []string{"cluster_id"})); err != nil {
			return changing([]string{"cluster_id"}, err)
		}
		j.vm.Cluster = &client.Ref{ID: goal.ClusterID.Get()}
		if names = without(names, "cluster_id"); len(goal.HostIDs.Items()) > 0 {
			names = union(names, placement...)
		}
	}
	if len(names) == 0 {
		return nil
	}
	vm, err := j.engine.UpdateVM(ctx, j.id, toEngine(goal, names))
	if err != nil {
		return changing(names, err)
	}
	return confirm(goal, names, vm)
}

// confirm catches the engine's silent rewrites, such as the values that an instance type imposes.
func confirm(goal Model, names []string, vm *client.VM) error {
	if missed := only(unmet(goal, fromEngine(vm.Settings)), names...); len(missed) > 0 {
		return changing(missed, fmt.Errorf("%w; an instance type on the VM overrules some settings", client.ErrNoEffect))
	}
	return nil
}

// changeRunning hot-plugs what it can, changes the live settings, and stages the rest for the next start.
func (j *job) changeRunning(ctx context.Context) error {
	hot := j.hotSettings()
	j.whyNotPlugged = client.ErrNoEffect
	if err := j.hotPlug(ctx, hot); err != nil {
		return err
	}
	if err := j.stage(ctx, j.goal, unmet(j.goal, j.next)); err != nil {
		return err
	}
	j.settingsDone()
	j.reportWaiting(hot)
	return nil
}

// reportWaiting warns of what was staged although the plan did not say so, and keeps later plans from restarting for it.
func (j *job) reportWaiting(hot []string) {
	waiting := only(unmet(j.goal, j.running), declared.Changed(j.Prior, j.Planned)...)
	surprises, tolerated := only(waiting, hot...), without(j.State.memo.Tolerated, waiting...)
	if j.Planned.RestartPolicy.Get() != restartDefer && j.vm.Status != client.VMSuspended {
		surprises, tolerated = union(surprises, j.needingRestart()...), union(tolerated, waiting...)
	}
	if j.State.memo.Tolerated = tolerated; len(surprises) > 0 {
		j.Warnf(schema.At(surprises[0]), "Change waits for the next boot", "VM %s could not take the new %s while %s: %v. The plan announced no restart, so none was made. "+
			"The change is staged, and listed in restart_pending until the VM next boots.",
			j.Planned.label(""), resources.List(surprises), j.vm.Status, j.whyNotPlugged)
		warnOfBootDamage(&j.Change, j.vm)
	}
}

// hotSettings names the changes that only a plain update, as opposed to a staged one, makes at once.
func (j *job) hotSettings() []string {
	asked := only(unmet(j.goal, j.running), declared.Changed(j.Prior, j.Planned)...)
	hot := slices.DeleteFunc(slices.Clone(asked), func(name string) bool {
		return name != "lease_storage_domain_id" && !canHotPlug(name, j.running, j.goal)
	})
	if slices.Contains(hot, "memory") || j.goal.GuaranteedMemory.Get() <= j.running.Memory.Get() {
		hot = append(hot, only(asked, "guaranteed_memory")...)
	}
	return hot
}

func (j *job) hotPlug(ctx context.Context, names []string) error {
	if len(names) == 0 || j.vm.Status != client.VMUp {
		return nil
	}
	if err := j.unstage(ctx); err != nil {
		return err
	}
	if slices.Contains(names, "lease_storage_domain_id") {
		names = append(slices.Clone(names), "high_availability")
		if j.running.LeaseDomainID.IsKnown() && j.goal.LeaseDomainID.Get() != "" { // the engine moves no lease of a running VM
			if _, err := j.engine.UpdateVM(ctx, j.id, client.Settings{Lease: &client.Lease{}}); err != nil {
				return changing([]string{"lease_storage_domain_id"}, err)
			}
		}
	}
	why := j.engine.WatchHotPlug(ctx, j.id)
	if _, err := j.engine.UpdateVM(ctx, j.id, toEngine(j.goal, names)); err != nil {
		return changing(names, err)
	}
	if err := j.load(ctx); err != nil {
		return err
	}
	missed := only(unmet(j.goal, j.running), names...)
	if len(missed) == 0 {
		return nil
	}
	// What a quota has stopped would pass unchecked if it were staged, and keep the VM from starting again.
	j.whyNotPlugged = why(ctx)
	if client.IsOverQuota(j.whyNotPlugged) || slices.Contains(missed, "lease_storage_domain_id") {
		return changing(missed, j.whyNotPlugged)
	}
	return nil
}

// unstage clears the way for a plain update, which discards what is staged and is
// refused while memory is. The goal still holds it all, so staging that puts it back.
func (j *job) unstage(ctx context.Context) error {
	if j.next.Memory != schema.FromPtr(j.vm.Memory) {
		if err := j.stage(ctx, j.running, j.pending()); err != nil {
			return err
		}
	}
	j.next, j.State.memo.StagedDevices = j.running, nil
	return nil
}

// stage gives a running VM the named settings of goal: the live ones at once, the others from its next start.
func (j *job) stage(ctx context.Context, goal Model, names []string) error {
	if len(names) == 0 {
		return nil
	}
	next := declared.Overlay(j.next, declared.Pick(declared.Target(j.next, goal), names...))
	next.memo.Group = goal.memo.Group
	vm, err := j.send(ctx, next, toEngine(next, names), len(only(names, stageable...)) > 0)
	if err != nil {
		return changing(names, err)
	}
	j.next = next
	declared.Copy(&j.running, next, without(names, stageable...)...)
	j.running.memo.Group = next.memo.Group
	return confirm(next, without(names, devices...), vm)
}

// put makes a live change without disturbing what is staged.
func (j *job) put(ctx context.Context, change client.Settings) error {
	_, err := j.send(ctx, j.next, change, false)
	return err
}

func (j *job) send(ctx context.Context, next Model, change client.Settings, cold bool) (*client.VM, error) {
	if j.vm.Status.IsOff() || !cold && !j.vm.HasNextRun {
		return j.engine.UpdateVM(ctx, j.id, change)
	}
	// Every update forgets the pending devices that it does not repeat.
	pending := declared.Pick(next, only(unmet(next, j.running), devices...)...)
	change.SerialConsole, change.TPM = pending.SerialConsole.Ptr(), pending.TPM.Ptr()
	vm, err := j.engine.StageVM(ctx, j.id, j.withFragile(change))
	if err != nil {
		return nil, err
	}
	j.vm.HasNextRun, j.State.memo.StagedDevices = true, declared.Encode(pending)
	j.vm.Comment = cmp.Or(change.Comment, j.vm.Comment)
	if j.vm.Status == client.VMSuspended {
		j.State.memo.Masked = declared.Encode(declared.Pick(j.running, only(unmet(next, j.running), stageable...)...))
	}
	return vm, nil
}

// changeCD comes first: while a stored CD is missing, the engine refuses every other update.
func (j *job) changeCD(ctx context.Context) (err error) {
	cd := j.Delta().CDROMID
	if cd.IsKnown() && cd.Get() != j.vm.CD() {
		if err = j.unstage(ctx); err == nil {
			err = j.engine.StoreCD(ctx, j.id, cd.Get())
		}
	}
	if err == nil && cd.IsKnown() && j.vm.Status == client.VMUp {
		err = j.engine.SwapCD(ctx, j.id, cd.Get())
	}
	if err == nil {
		j.Done("cdrom_id")
	}
	return changing([]string{"cdrom_id"}, err)
}
