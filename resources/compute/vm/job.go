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

// job brings one VM to its planned state. It compares with the VM as it is now, but touches only what the plan showed.
// It chooses the course; the editors that steps lists do the work.
type job struct {
	*lifecycle.Apply[Model]
	engine
	views
	id string
	// unfinished is a VM that is new, restored or half-made. firstBoot is one that has surely never run.
	unfinished, firstBoot, restoring bool

	// goal holds every setting as it should be at the next start, and changes is the way there.
	goal    Model
	changes changes
	// booted means that this job has started the VM.
	booted bool
	// undone means that the engine has taken a stateless VM back to its last start, so the prior state says nothing of it.
	undone bool
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	releaseOthers(a)
	recordClaims(a)
	if err := takeOver(ctx, e, a); err != nil {
		return err
	}
	return (&job{Apply: a, engine: e, id: a.Prior.ID.Get(), unfinished: a.HalfMade}).run(ctx)
}

func (j *job) run(ctx context.Context) (err error) {
	group := enterGroup(j)
	defer func() { group.leave(err) }()
	unlock, err := j.VMs.Lock(ctx, j.id)
	if err != nil {
		return err
	}
	defer unlock()
	disks := diskEditor{j}
	if err := inTurn(ctx, j.load, disks.awaitNatives, disks.nameCopiedDisks, j.aim, j.checkRoom, disks.checkRetirable); err != nil {
		return err
	}
	// The least disruptive course that the plan allows.
	switch cold := j.cold(j.changes); {
	case !j.vm.Status.IsOff() && stops(&j.Change):
		err = restarter{j}.stop(ctx)
	case cold.Has(named(j.Planned.memo.Restart)):
		err = inTurn(ctx, group.takeTurn, restarter{j}.restart)
	case cold.Has(j.changes.timed(onlyWhileOff)),
		len(cold) > 0 && !j.Prior.isActive() && j.Planned.RestartPolicy.Get() != restartDefer:
		err = lifecycle.Blame(cold[0], fmt.Errorf("it is running, and changing %s now needs a restart "+
			"that the plan did not announce. Nothing was changed. Plan again", cold))
	default:
		err = j.changeAsItIs(ctx)
	}
	if err != nil {
		return err
	}
	return inTurn(ctx, disks.retire, j.followQuota, starter{j}.awaitAddress, j.protect)
}

// changeAsItIs is the course without a shutdown.
func (j *job) changeAsItIs(ctx context.Context) error {
	if err := j.perform(ctx, func(change) bool { return true }); err != nil {
		return err
	}
	return starter{j}.start(ctx)
}

// cold returns what the plan asks for, and the VM cannot take while it runs.
func (j *job) cold(all changes) schema.Fields {
	return all.where(func(c change) bool {
		isAsked := c.edited || slices.Contains(j.Planned.memo.Restart, c.attribute.Name)
		return c.timing == onlyWhileOff || c.timing == byRestart && isAsked
	})
}

// load reads the VM, once it is in a status that takes changes.
func (j *job) load(ctx context.Context) error {
	vm, err := j.VMs.Settled(ctx, j.id, compute.VMParts{
		Hardware: true, Tags: j.Changed(attr.Tags, attr.KeepOtherTags), CD: j.Changed(attr.CDROMID),
		Devices: j.unfinished || j.Changed(devices) || j.State.memo.StagedDevices != nil || j.running.TPM.IsKnown(),
	})
	if err == nil {
		j.views, err = viewsOf(ctx, j.engine, vm, j.State.memo, askedFittings(&j.Change))
	}
	if err != nil {
		return lifecycle.While("reading it", err)
	}
	j.State.memo.Running = j.views.memo(j.State.memo).Running
	return nil
}

// present returns the VM as it runs now, in the form in which a plan sees it.
func (j *job) present() Model {
	m := j.running
	observeRun(&m, j.vm)
	m.Disks, m.Attachments = j.State.Disks, j.Prior.Attachments
	if j.restoring { // its template, by which natives are told, may be gone
		m.Attachments = j.Planned.Attachments
	}
	m.memo.Attached, m.memo.Stateless = attachedDisks(j.vm), j.stateless
	return m
}

func (j *job) aim(context.Context) error {
	if !j.running.memo.Restarting { // someone may have staged more since the plan
		foreign := j.pending().Only(declared.Changed(j.Prior, j.next)).Without(j.Changes())
		j.Prior.memo.Tolerated = named(j.Prior.memo.Tolerated).With(foreign).Names()
		j.State.memo.Tolerated = j.Prior.memo.Tolerated
	}
	asked := settings.Only(j.Changes(), named(j.Planned.memo.Restart))
	if j.Changed(attr.ClusterID) {
		j.next.HostIDs = schema.SetOf[string](nil)
		asked = asked.With(placement)
	}
	j.goal = withHugePages(&j.Change, declared.Overlay(j.next, declared.Pick(declared.Target(j.Prior, j.Planned), asked)))
	j.goal.memo.marks = marks{Group: groupAfter(&j.Change)}
	if j.restoring || j.unfinished && j.Planned.SourceVMID.IsKnown() { // its plan knew nothing of these settings
		followMemory(j.Config, &j.goal)
	}
	if j.unfinished && !j.running.DeleteProtected.Get() {
		j.goal.DeleteProtected = j.running.DeleteProtected
	}
	if j.running.Affinity.IsUnknown() && asked.Only(placement).Has(declared.NotNull(j.Config)) {
		return lifecycle.Blame(attr.Affinity, errors.New("only an administrator can set a placement policy; "+
			"the engine ignores anyone else's. "+
			"Remove placement_policy_affinity and placement_policy_host_ids, or use an administrator"))
	}
	j.changes = changesOf(&j.Change, j.goal, j.present())
	return nil
}

// checkRoom refuses, before the first write, what a quota or the hosts will not take.
func (j *job) checkRoom(ctx context.Context) error {
	if j.firstBoot { // checked before it was made
		return nil
	}
	return verify(ctx, j.engine, j.Change, j.running, "nothing was changed", (*inquiry).room)
}

// protect comes last for an unfinished VM, which must stay replaceable until then.
func (j *job) protect(ctx context.Context) error {
	if !j.unfinished || !j.Planned.DeleteProtected.Get() {
		return nil
	}
	// If the outcome stays in doubt, this tells a destroy that the protection is our own.
	j.Done(attr.DeleteProtected)
	_, err := configurer{j}.send(ctx, j.next, compute.Settings{DeleteProtected: new(true)}, false)
	if _, refused := errors.AsType[*client.Fault](err); refused {
		j.State.DeleteProtected = j.Prior.DeleteProtected
	}
	return lifecycle.Blame(attr.DeleteProtected, lifecycle.While("protecting it", err))
}
