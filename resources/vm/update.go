package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// job brings one VM to its planned state. Its steps compare with the VM as it is
// now, but touch only what the plan showed.
type job struct {
	*resources.Apply[Model]
	views
	engine *resources.Engine
	id     string
	// unfinished is a VM that is new, restored or half-made. firstBoot is one that has surely never run.
	unfinished, firstBoot, restoring bool

	// goal holds every setting as it should be at the next start.
	goal Model
	// booted means that this job has started the VM.
	booted bool
	// undone means that the engine has taken a stateless VM back to its last start, so the prior state says nothing of it.
	undone bool
	// whyNotPlugged is the engine's reason for a hot plug that had no effect.
	whyNotPlugged error
	// releaseTurn lets the next member of the restart group go.
	releaseTurn func()
}

type step func(context.Context) error

func runSteps(ctx context.Context, steps ...step) error {
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return (&job{Apply: a, engine: engine, id: a.Prior.ID.Get(), unfinished: a.HalfMade}).run(ctx)
}

func (j *job) run(ctx context.Context) (err error) {
	j.enterGroup()
	defer func() { j.leaveGroup(err) }()
	unlock, err := j.engine.Locks.Lock(ctx, j.id)
	if err != nil {
		return err
	}
	defer unlock()
	if err := runSteps(ctx, j.load, j.awaitDisks, j.aim, j.checkRoom); err != nil {
		return err
	}
	steps, err := j.steps()
	if err != nil {
		return err
	}
	return runSteps(ctx, append(steps, j.awaitAddress, j.protect)...)
}

// steps chooses the least disruptive course that the plan allows.
func (j *job) steps() ([]step, error) {
	cold := j.needingRestart()
	switch {
	case j.vm.Status.IsOff():
		return j.stoppedSteps(), nil
	case stops(&j.Change):
		return []step{j.stop}, nil
	case len(only(cold, j.Planned.memo.Restart...)) > 0:
		return []step{j.restart}, nil
	case j.stateless && len(cold) > 0, len(only(cold, unstageable...)) > 0,
		len(cold) > 0 && !j.Prior.isActive() && j.Planned.RestartPolicy.Get() != restartDefer:
		return nil, resources.Blame(schema.At(cold[0]), fmt.Errorf("it is running, and changing %s now needs a restart that the plan did not announce. "+
			"Nothing was changed. Plan again", resources.List(cold)))
	default:
		return []step{j.changeCD, j.initialize, j.changeRunning, j.removeNICs, j.changeNICs, j.changeDisks, j.attach, j.joinAffinityGroups, j.tag, j.start}, nil
	}
}

// stoppedSteps put every device in place before the one start.
func (j *job) stoppedSteps() []step {
	return []step{j.changeCD, j.removeNICs, j.changeStopped, j.changeNICs, j.initialize, j.changeDisks, j.attach, j.joinAffinityGroups, j.tag, j.start}
}

// load reads the VM, once it is in a status that takes changes.
func (j *job) load(ctx context.Context) error {
	vm, err := j.engine.SettledVM(ctx, j.id, client.VMParts{
		Hardware: true, Tags: j.Changed("tags"), CD: j.Changed("cdrom_id"),
		Devices: j.unfinished || j.Changed(devices...) || j.State.memo.StagedDevices != nil || j.running.TPM.IsKnown(),
	})
	if err == nil {
		j.views, err = viewsOf(ctx, j.engine, vm, j.State.memo)
	}
	if err != nil {
		return resources.While("reading it", err)
	}
	j.State.memo.Running = j.views.memo(j.State.memo, false).Running
	return nil
}

func (j *job) aim(context.Context) error {
	asked := only(union(declared.Changed(j.Prior, j.Planned), j.Planned.memo.Restart...), settings...)
	if j.Changed("cluster_id") {
		j.next.HostIDs = schema.SetOf[string](nil)
		asked = union(asked, placement...)
	}
	j.goal = declared.Overlay(j.next, declared.Pick(declared.Target(j.Prior, j.Planned), asked...))
	j.goal.memo.Group = groupAfter(&j.Change)
	if j.restoring { // its plan knew nothing of the recycled VM
		followMemory(j.Config, &j.goal)
	}
	if j.unfinished && !j.running.DeleteProtected.Get() {
		j.goal.DeleteProtected = j.running.DeleteProtected
	}
	if j.running.Affinity.IsUnknown() && len(only(only(asked, placement...), declared.Set(j.Config)...)) > 0 {
		return resources.Blame(schema.At("placement_policy_affinity"), errors.New("only an administrator can set a placement policy; the engine ignores anyone else's. "+
			"Remove placement_policy_affinity and placement_policy_host_ids, or use an administrator"))
	}
	return nil
}

// needingRestart names what the plan asks for, and the VM as it is now cannot take while it runs.
func (j *job) needingRestart() []string {
	if j.stateless {
		return undoneByShutdown(&j.Change)
	}
	asked := only(union(declared.Changed(j.Prior, j.Planned), j.Planned.memo.Restart...), declared.Named(schema.HotPlug, schema.Restart)...)
	cold := slices.DeleteFunc(only(unmet(j.goal, j.running), asked...), func(name string) bool {
		follows := !slices.Contains(declared.Set(j.Config), name) && slices.Contains(declared.Set(j.Planned), name)
		return follows || !slices.Contains(j.Planned.memo.Restart, name) && canHotPlug(name, j.running, j.goal)
	})
	if pinsAway(j.goal, j.vm.Host.RefID()) {
		cold = append(cold, only(unmet(j.goal, j.running), placement...)...)
	}
	if j.attachmentsNeedDown() {
		cold = append(cold, "disk_attachment")
	}
	return cold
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
	j.Done("delete_protected")
	err := j.put(ctx, client.Settings{DeleteProtected: new(true)})
	if _, refused := errors.AsType[*client.Fault](err); refused {
		j.State.DeleteProtected = j.Prior.DeleteProtected
	}
	return resources.Blame(schema.At("delete_protected"), resources.While("protecting it", err))
}
