package protocol

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
)

// world is one resource under test.
type world struct {
	*rig

	common   string
	resource core.Resource
	// touched holds the ids of the foreign objects that the resource may change.
	touched []string
	// lastID is the id that the resource has, or had before it was destroyed.
	lastID string
}

func newWorld(t *testing.T, start server, typeName string, c Case) *world {
	w := &world{rig: newRig(t, start, cases.Lines(c.Steps...)+c.Common), common: c.Common}
	w.resource = w.Absent(typeName)
	w.give(c)
	w.baseline = w.settled()
	return w
}

// give applies the prerequisites.
func (w *world) give(c Case) {
	if c.Given != "" {
		w.Configure()
	}
	for _, block := range w.Parse(c.Given).Blocks {
		typeName := block.Labels[0]
		if block.Type == "data" {
			result, d := w.ReadData(typeName, w.Evaluate(w.Schemas.DataSources[typeName], block.Body, w.scope))
			w.Must(d)
			w.scope.Set(result, "data", typeName, block.Labels[1])
			continue
		}
		config := w.Evaluate(w.Schemas.Resources[typeName], block.Body, w.scope)
		plan, d := w.Plan(w.Absent(typeName), config)
		w.Must(d)
		made, d := w.Apply(plan, config)
		w.Must(d)
		w.scope.Set(made.State, block.Labels...)
		if slices.Contains(c.Touches, strings.Join(block.Labels, ".")) {
			w.touched = append(w.touched, made.ID())
		}
	}
}

func (w *world) block() *core.Block { return w.Schemas.Resources[w.resource.Type] }

func (w *world) config(step string) cty.Value {
	w.Helper()
	if step == removed {
		return cty.NullVal(w.block().Type)
	}
	return w.Evaluate(w.block(), w.Parse(w.common+"\n"+step+"\n"), w.scope)
}

// refresh begins the run that plans.
func (w *world) refresh() core.Resource {
	w.Helper()
	w.Configure()
	refreshed, d := w.Refresh(w.resource)
	w.Must(d)
	return refreshed
}

func (w *world) plan(config cty.Value) core.Plan {
	w.Helper()
	plan, d := w.Plan(w.refresh(), config)
	w.Must(d)
	return plan
}

func (w *world) apply(plan core.Plan, config cty.Value) (d core.Diagnostics) {
	w.Helper()
	w.Configure()
	w.resource, d = w.Apply(plan, config)
	return d
}

// converge wants one plan and apply to succeed, and to leave nothing to do.
func (w *world) converge(refreshed core.Resource, config cty.Value) {
	w.Helper()
	plan, d := w.Plan(refreshed, config)
	if w.Must(d); plan.Action == core.NoOp {
		w.resource = refreshed
	} else {
		w.Must(w.apply(plan, config))
		w.plansNothing(config)
	}
	w.noteID()
}

// catchUp applies each step in one run and without a refresh.
func (w *world) catchUp(steps ...string) {
	w.Helper()
	for _, step := range steps {
		config := w.config(step)
		w.Configure()
		plan, d := w.Plan(w.resource, config)
		w.Must(d)
		w.resource, d = w.Apply(plan, config)
		w.Must(d)
		w.noteID()
	}
}

func (w *world) noteID() {
	if w.resource.Exists() {
		w.lastID = w.resource.ID()
	}
}

func (w *world) plansNothing(config cty.Value) {
	w.Helper()
	if plan := w.plan(config); plan.Action != core.NoOp {
		w.Fatalf("planning again gives %s: %v", plan.Action, plan.Changes())
	}
}

func (w *world) destroy() {
	w.Helper()
	w.catchUp(removed)
	w.isAsItBegan()
}
