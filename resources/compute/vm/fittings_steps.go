package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/schema"
)

// fitter changes the fittings of a VM that is off. They hold its settings in place: a NUMA node its CPUs, memory and
// hosts, and a headless VM takes no USB. So release comes before the settings, and add after them.
type fitter struct{ *job }

func (j fitter) release(ctx context.Context) error { return j.releaseFor(ctx, fittingsGoal(&j.Change)) }
func (j fitter) add(ctx context.Context) error     { return j.addFor(ctx, fittingsGoal(&j.Change)) }

func (j fitter) releaseBack(ctx context.Context, before checkpoint) error {
	return j.releaseFor(ctx, declared.Pick(before.running, askedFittings(&j.Change)))
}

func (j fitter) addBack(ctx context.Context, before checkpoint) error {
	return j.addFor(ctx, declared.Pick(before.running, askedFittings(&j.Change)))
}

// fitEach runs the work for each fitting that goal has.
func fitEach(goal Model, work func(is func(...schema.Field) bool) error) error {
	for _, fitting := range declared.NotNull(goal) {
		if err := work(schema.FieldsOf(fitting).Has); err != nil {
			return changing(schema.FieldsOf(fitting), err)
		}
	}
	return nil
}

func (j fitter) releaseFor(ctx context.Context, goal Model) error {
	return fitEach(goal, func(is func(...schema.Field) bool) error {
		switch watchdog := goal.Watchdog.Get(); {
		case is(attr.Graphics):
			return j.Fittings.SetGraphics(ctx, j.id, goal.Graphics.Items())
		case is(attr.Watchdog):
			return j.Fittings.SetWatchdog(ctx, j.id, compute.Watchdog{Model: watchdog.Model.Get(), Action: watchdog.Action.Get()})
		case is(attr.NUMANodes):
			return j.removeNodes(ctx, goal.NUMANodes.Items())
		default:
			return j.removeDevices(ctx, goal.HostDevices.Items())
		}
	})
}

func (j fitter) addFor(ctx context.Context, goal Model) error {
	err := fitEach(goal, func(is func(...schema.Field) bool) error {
		switch {
		case is(attr.NUMANodes):
			return j.addNodes(ctx, goal.NUMANodes.Items())
		case is(attr.HostDevices):
			return j.addDevices(ctx, goal.HostDevices.Items())
		default:
			return nil
		}
	})
	if err != nil || len(declared.NotNull(goal)) == 0 {
		return err
	}
	return j.load(ctx) // so that the memo has those too that are no longer managed
}

// removeNodes removes, from the last, all nodes but the first few that are as wanted.
func (j fitter) removeNodes(ctx context.Context, want []NUMANode) error {
	have, err := j.Fittings.NUMANodes(ctx, j.id)
	kept := 0
	for kept < min(len(have), len(want)) && len(numaNodeSchema.Changed(numaNodeOf(have[kept]), want[kept])) == 0 {
		kept++
	}
	for _, node := range slices.Backward(have[kept:]) {
		if err == nil {
			err = j.Fittings.RemoveNUMANode(ctx, j.id, node)
		}
	}
	return err
}

func (j fitter) addNodes(ctx context.Context, want []NUMANode) error {
	have, err := j.Fittings.NUMANodes(ctx, j.id)
	for index := len(have); index < len(want) && err == nil; index++ {
		err = j.Fittings.AddNUMANode(ctx, j.id, want[index].toEngine(index))
	}
	return err
}

func (j fitter) removeDevices(ctx context.Context, want []string) error {
	have, err := j.Fittings.HostDevices(ctx, j.id)
	for _, device := range have {
		if err == nil && !slices.Contains(want, device.Name) {
			err = j.Fittings.RemoveHostDevice(ctx, j.id, device)
		}
	}
	return err
}

func (j fitter) addDevices(ctx context.Context, want []string) error {
	have, err := j.Fittings.HostDevices(ctx, j.id)
	for _, name := range without(want, deviceNames(have)...) {
		if err == nil {
			err = j.Fittings.AddHostDevice(ctx, j.id, name)
		}
	}
	return err
}
