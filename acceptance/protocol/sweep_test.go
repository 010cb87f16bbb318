package protocol

import (
	"testing"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator"
)

// recording is a step as it goes without faults.
type recording struct {
	action  core.Action
	outcome likeness
	// keepsID means that the step ends with the object that the case had last.
	keepsID bool
	stops   int
}

func TestSweep(t *testing.T) {
	t.Parallel()
	eachCase(t, func(t *testing.T, typeName string, c Case) {
		w := newWorld(t, inProcess, typeName, c)
		recordings, requests := w.record(c)
		w.leave()
		var all group
		for _, tr := range singles(t, faults, requests) {
			all.run(t, tr.title(requests), func(t *testing.T) { newWorld(t, inProcess, typeName, c).try(c, tr, recordings[tr.step]) })
		}
		all.Wait()
	})
}

func (w *world) record(c Case) (recordings []recording, requests [][]simulator.Request) {
	for _, step := range c.steps() {
		config, id := w.config(step), w.lastID
		plan := w.plan(config)
		made, _ := w.inLockstep(func() { w.Must(w.apply(plan, config)) })
		w.noteID()
		keepsID := w.resource.Exists() && w.resource.ID() == id
		recordings = append(recordings, recording{plan.Action, w.likeness(), keepsID, w.stops()})
		requests = append(requests, made)
	}
	return recordings, requests
}

// try runs a case up to a step, and that step with a fault.
func (w *world) try(c Case, tr trial, recorded recording) {
	steps := c.steps()
	w.catchUp(steps[:tr.step]...)
	config, id := w.config(steps[tr.step]), w.lastID
	plan, b := w.plan(config), tr.blows[0]
	refreshed, struck := w.suffer(plan, config, b)
	if recorded.action == core.Update && w.stops() > recorded.stops {
		w.Errorf("the fault cost a restart: %v", w.Sim.PowerHistory())
	}
	if !struck {
		w.Errorf("the fault did not strike: the requests differ from those recorded")
	}
	tried.add("of one resource")

	if b.isAmong(deaths...) && !refreshed.Exists() && !config.IsNull() {
		refreshed = w.reclaim(refreshed, config)
	} else if plan.Action == core.Replace {
		if _, next := w.Plan(refreshed, config); isEditTakenForDrift(tr.blows, refreshed, next) {
			tried.add(atLimit)
			refreshed.Tainted = true
		}
	}
	w.converge(refreshed, config)
	if recorded.keepsID && w.resource.ID() != id {
		w.Errorf("the fault cost the object: %s was replaced by %s", id, w.resource.ID())
	}
	if diff := recorded.outcome.difference(w.likeness()); diff != "" {
		w.Errorf("the engine ends otherwise than without the fault (-without +with):\n%s", diff)
	}
	if c.recycles() { // only the last step empties the recycle bin
		w.catchUp(c.Steps[min(tr.step+1, len(c.Steps)):]...)
	}
	w.destroy()
}
