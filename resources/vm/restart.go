package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
)

// checkpoint is a running VM before a restart, for putting it back.
type checkpoint struct {
	views
	attachments    attachmentTargets
	affinityGroups []string
}

// restart stops the VM once, for all the changes that need it, and only after
// everything that can fail beforehand has passed.
func (j *job) restart(ctx context.Context) error {
	if err := runSteps(ctx, j.takeTurn, j.checkStartable); err != nil {
		return err
	}
	if j.vm.Status.IsOff() {
		return runSteps(ctx, j.stoppedSteps()...)
	}
	before, err := j.switchOff(ctx)
	if err != nil {
		return err
	}
	if err := runSteps(ctx, j.whileOff(before), j.boot); err != nil {
		err = j.rollBack(before, err)
		if j.vm.Status.IsOff() {
			return err
		}
		ctx, cancel := j.Recovery()
		defer cancel()
		return errors.Join(err, j.reattach(ctx, before))
	}
	return j.reattach(ctx, before)
}

// stop is a restart that leaves the VM off, as the manifest asks.
func (j *job) stop(ctx context.Context) error {
	before, err := j.switchOff(ctx)
	if err != nil {
		return err
	}
	j.State.memo.WasRunning = false
	j.Done("power_state")
	return j.whileOff(before)(ctx)
}

// switchOff makes the changes that need no restart, has the engine validate the others, and shuts the VM down.
func (j *job) switchOff(ctx context.Context) (before checkpoint, err error) {
	before = checkpoint{views: j.views, attachments: j.presentAttachments()}
	if j.Changed("cluster_id") {
		groups, err := affinityGroupsOf(ctx, j.engine, j.vm)
		if err != nil {
			return before, err
		}
		before.affinityGroups = groups.Items()
	}
	if err := runSteps(ctx, j.beforeShutdown()...); err != nil {
		return before, err
	}

	staged := without(unmet(j.goal, j.next), j.refusedWhileRunning()...)
	// Staging is only a check. It is not worth a setting, and the undo of a stateless run would discard it.
	if j.stateless || !j.vm.HasNextRun && hasForeignFragile(j.Config, j.vm) {
		staged = nil
	}
	err = j.stage(ctx, j.goal, staged)
	before.vm = new(*j.vm)
	if _, refused := errors.AsType[*client.Fault](err); refused {
		return before, fmt.Errorf("it was left running, because the engine refuses the new settings: %w", err)
	} else if err != nil {
		return before, j.takeBack(before, staged, err)
	}
	j.Done(without(staged, "delete_protected")...)
	j.State.memo.Tolerated = nil
	if err := shutDown(ctx, j.engine, j.Apply, j.Planned, j.vm); err != nil {
		return before, j.takeBack(before, staged, err)
	}
	return before, nil
}

// beforeShutdown is the checks, and the changes that a running VM takes and keeps.
func (j *job) beforeShutdown() []step {
	if j.stateless {
		return []step{j.checkAttachable, j.recheck, j.changeCD, j.tag, j.initialize}
	}
	steps := []step{j.recheck, j.changeCD, j.removeNICs, j.changeDisks, j.tag}
	if !j.Changed("cluster_id") {
		steps = append(steps, j.changeNICs, j.joinAffinityGroups)
	}
	if j.attachmentsNeedDown() || j.unplugsDisk() {
		return slices.Concat([]step{j.checkAttachable}, steps, []step{j.initialize})
	}
	return append(steps, j.attach, j.initialize)
}

// refusedWhileRunning names what the engine will not stage although it is sound. The checks cover those.
func (j *job) refusedWhileRunning() []string {
	names := []string{"cluster_id"}
	if j.Changed("cluster_id") || pinsAway(j.goal, j.vm.Host.RefID()) {
		names = append(names, placement...)
	}
	if j.running.LeaseDomainID.IsKnown() && j.goal.LeaseDomainID.Get() != "" {
		names = append(names, "lease_storage_domain_id")
	}
	return names
}

// recheck repeats the questions of the plan, which may be old.
func (j *job) recheck(ctx context.Context) error {
	return verify(ctx, j.engine, j.Change, j.running, "it was left running", (*inquiry).all)
}

// takeBack undoes a staged change after cause, since it would land at the guest's next reboot. An interrupt leaves no time for that.
func (j *job) takeBack(before checkpoint, staged []string, cause error) error {
	ctx, cancel := j.Recovery()
	defer cancel()
	if ctx.Err() != nil || len(staged) == 0 {
		return cause
	}
	old := declared.Target(j.goal, before.next)
	old.memo.Group = groupOf(j.Prior)
	if err := j.stage(ctx, old, staged); err != nil {
		return fmt.Errorf("%w.\n\nThe change stays staged for the next boot, because taking it back failed: %s", cause, err.Error())
	}
	declared.Copy(&j.State, j.Prior, staged...)
	j.State.memo.Tolerated = j.Prior.memo.Tolerated
	warnOfBootDamage(&j.Change, j.vm) // the engine still applies what is staged, though nothing differs
	return fmt.Errorf("%w.\n\nThe staged change was taken back", cause)
}

// whileOff repeats the staged settings, since the engine applies them late and may fail to, and does the rest.
func (j *job) whileOff(before checkpoint) step {
	return func(ctx context.Context) error {
		j.vm.Status, j.undone = client.VMDown, before.stateless
		mending, cancel := j.Recovery() // the shutdown may have used up the timeout
		defer cancel()
		if err := awaitMended(mending, j.engine, before.views); err != nil {
			return err
		}
		names := unmet(j.goal, before.running)
		if j.undone {
			if err := runSteps(ctx, j.load, j.removeNICs, j.changeDisks); err != nil {
				return err
			}
			names = unmet(j.goal, j.running)
		}
		if err := j.setStopped(ctx, j.goal, names); err != nil {
			return err
		}
		j.settingsDone()
		j.State.memo.StagedDevices, j.State.memo.Masked = nil, nil
		return runSteps(ctx, j.load, j.changeNICs, j.attach, j.joinAffinityGroups, j.reinitialize)
	}
}

// rollBack starts the VM as it was, after cause kept it from starting as planned.
func (j *job) rollBack(before checkpoint, cause error) error {
	ctx, cancel := j.Recovery()
	defer cancel()
	const retry = "The next plan shows an update that starts it"
	if ctx.Err() != nil {
		return fmt.Errorf("%w. It may be off. %s", cause, retry)
	}
	if err := j.load(ctx); err != nil {
		return fmt.Errorf("%w. It may be off, and %s. %s", cause, err.Error(), retry)
	}
	if !j.vm.Status.IsOff() {
		return fmt.Errorf("%w. It has started with the new settings after all", cause)
	}

	old := declared.Target(j.goal, before.running)
	old.memo.Group = j.goal.memo.Group
	names := union(unmet(old, j.running), unmet(old, j.goal)...)
	if j.running.ClusterID == old.ClusterID {
		names = without(names, "cluster_id")
	}
	undoErr := runSteps(ctx,
		func(ctx context.Context) error { return awaitMended(ctx, j.engine, before.views) },
		func(ctx context.Context) error { return j.setStopped(ctx, old, names) },
		func(ctx context.Context) error { return j.setAttachments(ctx, before.attachments) },
		func(ctx context.Context) error { return j.restoreNICs(ctx, before) },
		func(ctx context.Context) error { return j.rejoin(ctx, before.affinityGroups) },
		j.load, j.reinitialize)
	outcome := "Its old settings were put back"
	if len(editedNICs(&j.Change)) > 0 {
		outcome += ", but for those of its NICs"
	}
	if undoErr != nil {
		outcome = "Putting its old settings back failed too (" + undoErr.Error() + ")"
	} else {
		declared.Copy(&j.State, j.Prior, slices.Concat(settings, []string{"disk_attachment"})...)
	}
	if err := j.boot(ctx); err != nil && !j.vm.Status.IsOff() {
		return fmt.Errorf("%w.\n\n%s, and the VM is running again, but %s", cause, outcome, err.Error())
	} else if err != nil {
		return fmt.Errorf("%w.\n\n%s, but the VM is off: %s. %s", cause, outcome, err.Error(), retry)
	}
	return fmt.Errorf("%w.\n\n%s, and the VM is running again", cause, outcome)
}
