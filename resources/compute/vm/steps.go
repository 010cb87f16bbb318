package vm

import (
	"context"
	"slices"
)

// task is how a change is made, and taken back.
type task uint8

const (
	setCD task = iota
	setInitialization
	setTags
	joinGroups
	setLabels
	// The shutdown of a stateless VM undoes these.
	setSettings
	releaseFittings
	addFittings
	removeNICs
	setNICs
	provideDisks
	setDisks
	setAttachments
)

func (t task) isUndone() bool { return t >= setSettings }

// step is a task's place in the order of work.
type step struct {
	task task
	// running and off make its changes on a VM that is so. Nil leaves that to the task's other step, or to a restart.
	running, off work
	// takeBack is its part in the rollback of a restart, if it has one.
	takeBack func(context.Context, checkpoint) error
}

type work func(context.Context) error

// steps is the one order of work. It puts every device in place before a start.
func (j *job) steps() []step {
	vm, guest, fit, nics, disks, labels := configurer{j}, initializer{j}, fitter{j}, nicEditor{j}, diskEditor{j}, labeller{j}
	return []step{
		// While a stored CD is missing, the engine refuses every other update.
		{setCD, vm.changeCD, vm.changeCD, nil},
		// Once settings are staged, the engine keeps the old password.
		{setInitialization, guest.initialize, nil, nil},
		{setSettings, vm.changeRunning, nil, nil},
		// The engine moves a VM only to a cluster that has all its networks.
		{removeNICs, nics.remove, nics.remove, nil},
		{releaseFittings, nil, fit.release, fit.releaseBack},
		{setSettings, nil, vm.changeStopped, vm.takeBack},
		{addFittings, nil, fit.add, fit.addBack},
		{setNICs, nics.change, nics.change, nics.takeBack},
		{setInitialization, nil, guest.initialize, nil},
		{provideDisks, disks.provide, disks.provide, nil},
		{setDisks, disks.change, disks.change, nil},
		{setAttachments, disks.attach, disks.attach, disks.takeBack},
		{joinGroups, labels.join, labels.join, labels.rejoin},
		{setLabels, labels.label, labels.label, nil},
		{setTags, labels.tag, labels.tag, nil},
	}
}

// perform makes the wanted changes. After the undo of a stateless run, it also makes again whatever that has undone.
func (j *job) perform(ctx context.Context, wanted func(change) bool) error {
	isOff := j.vm.Status.IsOff()
	for _, step := range j.steps() {
		do := step.running
		if isOff {
			do = step.off
		}
		isDue := slices.ContainsFunc(j.changes, func(c change) bool { return c.task == step.task && wanted(c) })
		if do != nil && (isDue || j.undone && step.task.isUndone()) {
			if err := do(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// revert takes the changes back on a VM that is off.
func (j *job) revert(ctx context.Context, before checkpoint) error {
	for _, step := range j.steps() {
		isDue := slices.ContainsFunc(j.changes, func(c change) bool { return c.task == step.task })
		if step.takeBack != nil && (isDue || before.stateless) {
			if err := step.takeBack(ctx, before); err != nil {
				return err
			}
		}
	}
	return nil
}

func inTurn(ctx context.Context, all ...work) error {
	for _, do := range all {
		if err := do(ctx); err != nil {
			return err
		}
	}
	return nil
}
