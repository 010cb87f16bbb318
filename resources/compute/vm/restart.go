package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// checkpoint is a running VM before a restart, for putting it back.
type checkpoint struct {
	views
	attachments    attachmentTargets
	affinityGroups []string
}

// restarter is the courses that shut the VM down.
type restarter struct{ *job }

// restart stops the VM once, for all the changes that need it, and only after
// everything that can fail beforehand has passed.
func (j restarter) restart(ctx context.Context) error {
	if err := j.checkStartable(); err != nil {
		return err
	}
	if j.vm.Status.IsOff() { // it went down while it waited for its turn
		return j.changeAsItIs(ctx)
	}
	before, err := j.switchOff(ctx)
	if err != nil {
		return err
	}
	if err = j.whileOff(ctx, before); err == nil {
		err = starter(j).boot(ctx)
	}
	if err != nil {
		if err = j.rollBack(before, err); j.vm.Status.IsOff() {
			return err
		}
	}
	ctx, cancel := j.Recovery()
	defer cancel()
	return errors.Join(err, diskEditor(j).reattach(ctx, before), j.unmark(ctx))
}

func (j restarter) unmark(ctx context.Context) error {
	if !j.running.memo.Restarting {
		return nil
	}
	unmarked := j.next
	unmarked.memo.Restarting = false
	return lifecycle.While("ending the restart", configurer(j).stage(ctx, unmarked, schema.FieldsOf(attr.Comment)))
}

// stop is a restart that leaves the VM off, as the manifest asks.
func (j restarter) stop(ctx context.Context) error {
	before, err := j.switchOff(ctx)
	if err != nil {
		return err
	}
	j.State.memo.WasRunning = false
	j.Done(attr.PowerState)
	return j.whileOff(ctx, before)
}

// switchOff makes the changes that need no restart, has the engine validate the others, and shuts the VM down.
func (j restarter) switchOff(ctx context.Context) (before checkpoint, err error) {
	before = checkpoint{views: j.views, attachments: diskEditor(j).presentAttachments()}
	if j.Changed(attr.ClusterID) {
		groups, err := affinityGroupsOf(ctx, j.engine, j.vm)
		if err != nil {
			return before, err
		}
		before.affinityGroups = groups.Items()
	}
	if err := inTurn(ctx, j.checkDisks, j.recheck); err != nil {
		return before, err
	}
	if err := j.perform(ctx, func(c change) bool { return !c.late }); err != nil {
		return before, err
	}

	// A stateless VM would get the mark back at each shutdown.
	j.goal.memo.Restarting = !j.stateless && !j.goal.Stateless.Get() && !stops(&j.Change)
	staged := unmet(j.goal, j.next).Without(j.refusedWhileRunning())
	// Staging is only a check. It is not worth a setting, and the undo of a stateless run would discard it.
	if j.stateless {
		staged = nil
	} else if !j.vm.HasNextRun && hasForeignFragile(j.Config, j.vm) {
		staged = staged.Only(attr.Comment)
	}
	err = configurer(j).stage(ctx, j.goal, staged)
	before.vm = new(*j.vm)
	if _, refused := errors.AsType[*client.Fault](err); refused {
		return before, fmt.Errorf("it was left running, because the engine refuses the new settings: %w", err)
	} else if err != nil {
		return before, j.unstage(before, staged, err)
	}
	j.Done(staged.Without(attr.DeleteProtected))
	j.State.memo.Tolerated = nil
	err = stopper{j.Apply, j.engine, j.id, j.Planned, j.checkDisks}.shutDown(ctx)
	if _, mayBeOff := errors.AsType[shutdownInDoubt](err); err != nil && !mayBeOff {
		err = j.unstage(before, staged, err)
	}
	return before, err
}

// recheck repeats the questions of the plan, which may be old.
func (j restarter) recheck(ctx context.Context) error {
	return verify(ctx, j.engine, j.Change, j.running, "it was left running", (*inquiry).all)
}

// checkDisks asks what the engine would say only after the shutdown.
func (j restarter) checkDisks(ctx context.Context) error {
	if !slices.ContainsFunc(j.changes, func(c change) bool { return c.task == setAttachments && c.late }) {
		return nil
	}
	return diskEditor(j).checkAttachable(ctx)
}

// refusedWhileRunning is what the engine will not stage although it is sound. The checks cover those.
func (j restarter) refusedWhileRunning() schema.Fields {
	refused := j.changes.timed(onlyWhileOff)
	if refused.Has(fittings, attr.InstanceTypeID) { // it would judge the new settings by the old ones of these
		return settings.Without(attr.Comment)
	}
	if refused.Has(attr.ClusterID, placement) {
		refused = refused.With(placement)
	}
	if refused.Has(attr.ClusterID) {
		refused = refused.With(attr.CPUProfileID)
	}
	if j.running.LeaseDomainID.IsKnown() && j.goal.LeaseDomainID.Get() != "" {
		refused = refused.With(attr.LeaseDomainID)
	}
	return refused
}

// unstage undoes a staged change after cause, since it would land at the guest's next reboot. An interrupt leaves no time for that.
func (j restarter) unstage(before checkpoint, staged schema.Fields, cause error) error {
	ctx, cancel := j.Recovery()
	defer cancel()
	if ctx.Err() != nil || len(staged) == 0 {
		return cause
	}
	old := declared.Target(j.goal, before.next)
	old.memo.marks = marks{Group: groupOf(j.Prior)}
	if err := configurer(j).stage(ctx, old, staged); err != nil {
		return fmt.Errorf("%w.\n\nThe change still waits for the next boot, because taking it back failed: %s", cause, err.Error())
	}
	declared.Copy(&j.State, j.Prior, staged)
	j.State.memo.Tolerated = j.Prior.memo.Tolerated
	if !staged.Has(j.changes.timed(atNextBoot, byRestart, byHotPlug)) {
		return cause
	}
	warnOfBootDamage(&j.Change, j.vm) // the engine still applies what is staged, though nothing differs
	return fmt.Errorf("%w.\n\nThe pending change was taken back", cause)
}

func (j restarter) whileOff(ctx context.Context, before checkpoint) error {
	j.vm.Status, j.undone = compute.VMDown, before.stateless
	mending, cancel := j.Recovery() // the shutdown may have used up the timeout
	defer cancel()
	if err := awaitMended(mending, j.engine, before.views); err != nil {
		return err
	}
	if j.undone {
		if err := j.load(ctx); err != nil {
			return err
		}
	}
	if err := j.perform(ctx, func(c change) bool { return c.late }); err != nil {
		return err
	}
	j.State.memo.StagedDevices, j.State.memo.Masked = nil, nil
	return inTurn(ctx, j.load, initializer(j).initialize) // the shutdown may have dropped the password
}

// rollBack starts the VM as it was, after cause kept it from starting as planned.
func (j restarter) rollBack(before checkpoint, cause error) error {
	ctx, cancel := j.Recovery()
	defer cancel()
	if ctx.Err() != nil {
		return cause
	}
	if err := j.load(ctx); err != nil {
		return fmt.Errorf("%w. Nothing could be put back: %s", cause, err.Error())
	}
	if !j.vm.Status.IsOff() {
		return fmt.Errorf("%w. It has started with the new settings after all", cause)
	}

	undoErr := inTurn(ctx,
		func(ctx context.Context) error { return awaitMended(ctx, j.engine, before.views) },
		func(ctx context.Context) error { return j.revert(ctx, before) },
		j.load, initializer(j).initialize)
	outcome := "Its old settings were put back"
	if j.changes.edited().Has(attr.NICs) {
		outcome += ", but for those of its NICs"
	}
	if undoErr != nil {
		outcome = "Putting its old settings back failed too (" + undoErr.Error() + ")"
	} else {
		declared.Copy(&j.State, j.Prior, settings, fittings, attr.Attachments)
	}
	if err := starter(j).boot(ctx); err != nil && !j.vm.Status.IsOff() {
		return fmt.Errorf("%w.\n\n%s, and the VM is running again, but %s", cause, outcome, err.Error())
	} else if err != nil {
		return fmt.Errorf("%w.\n\n%s, but the VM did not start: %s", cause, outcome, err.Error())
	}
	return fmt.Errorf("%w.\n\n%s, and the VM is running again", cause, outcome)
}
