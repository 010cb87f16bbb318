package protocol

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator"
)

// shortStride thins the sweep under -short to one trial in so many. It is prime, so that every fault gets its turn.
const shortStride = 11

// trials counts the runs with a fault.
var trials atomic.Int64

// recording is a step as it goes without faults.
type recording struct {
	action   core.Action
	requests []simulator.Request
	outcome  likeness
	// keepsID means that the step ends with the object that the case had last.
	keepsID bool
	stops   int
}

func TestSweep(t *testing.T) {
	t.Parallel()
	eachCase(t, func(t *testing.T, typeName string, c Case) {
		w := newWorld(t, inProcess, typeName, c)
		recordings := record(w, c)
		w.leave()
		var all group
		for step, recorded := range recordings {
			for i, request := range recorded.requests {
				for j, f := range faults {
					if !f.canStrike(request) || testing.Short() && (step+i*len(faults)+j)%shortStride != 0 {
						continue
					}
					name := fmt.Sprintf("step %d %s, request %d %s, %s", step+1, recorded.action, i+1, label(request), f.name)
					all.run(t, name, func(t *testing.T) { trial(newWorld(t, inProcess, typeName, c), c, step, recorded, f, i) })
				}
			}
		}
		all.Wait()
	})
}

// label is the same in every run, so that -run can pick a trial.
func label(r simulator.Request) string {
	return r.Method + strings.ReplaceAll(uuidPattern.ReplaceAllString(r.Path, "ID"), "/", " ")
}

func record(w *world, c Case) (recordings []recording) {
	for _, step := range c.steps() {
		config, id := w.config(step), w.lastID
		plan := w.plan(config)
		w.Sim.ClearPowerHistory()
		d, requests := w.applyInLockstep(plan, config)
		w.Must(d)
		w.noteID()
		keepsID := w.resource.Exists() && w.resource.ID() == id
		recordings = append(recordings, recording{plan.Action, requests, w.likeness(), keepsID, w.stops()})
	}
	return recordings
}

// trial runs a case up to a step, and that step with a fault.
func trial(w *world, c Case, step int, recorded recording, f fault, request int) {
	steps := c.steps()
	w.catchUp(steps[:step]...)
	config, id := w.config(steps[step]), w.lastID
	plan := w.plan(config)
	refreshed, struck := w.suffer(plan, config, f, request)
	if recorded.action == core.Update && w.stops() > recorded.stops {
		w.Errorf("the fault cost a restart: %v", w.Sim.PowerHistory())
	}
	if !struck {
		w.Errorf("the fault did not strike: the requests differ from those recorded")
	}
	trials.Add(1)

	w.converge(refreshed, config)
	if recorded.keepsID && w.resource.ID() != id {
		w.Errorf("the fault cost the object: %s was replaced by %s", id, w.resource.ID())
	}
	if diff := recorded.outcome.difference(w.likeness()); diff != "" {
		w.Errorf("the engine ends otherwise than without the fault (-without +with):\n%s", diff)
	}
	if slices.Contains(c.Steps, removed) { // only the last step empties the recycle bin
		w.catchUp(c.Steps[min(step+1, len(c.Steps)):]...)
	}
	w.destroy()
}
