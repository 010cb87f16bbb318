package protocol

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
)

func TestEveryResourceHasACase(t *testing.T) {
	_, schemas := builtBinary(t)
	for typeName := range schemas.Resources {
		if !slices.ContainsFunc(registered[typeName], func(c Case) bool { return len(c.Steps) > 0 }) {
			t.Errorf("%s has no case; add one to package cases or, for the SDN, here", typeName)
		}
	}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	eachCase(t, func(t *testing.T, typeName string, c Case) {
		w := newWorld(t, builtBinary, typeName, c)
		var last cty.Value
		for i, step := range c.Steps {
			t.Logf("step %d", i+1)
			if w.conforms(step) == core.NoOp {
				t.Error("the step changes nothing")
			}
			if w.resource.Exists() {
				last = w.resource.State
			}
			if c.life != nil {
				w.shows(*c.life, c.life.Steps[i].Shows, last)
			}
		}
		w.destroy()
	})
}

// shows checks the facts about the object whose state is, or last was, self.
func (w *world) shows(life cases.Life, facts cases.Facts, self cty.Value) {
	w.Helper()
	scope := cases.Scope(w.scope).With(self)
	view, err := life.Look(cases.Simulated(w.Sim), scope, true)
	if err != nil {
		w.Fatalf("%v", err)
	}
	for _, mismatch := range view.Mismatches(facts, scope) {
		w.Errorf("%s", mismatch)
	}
}

// conforms takes the resource through a step, and returns what that did.
func (w *world) conforms(step string) core.Action {
	w.Helper()
	config := w.config(step)
	plan := w.plan(config)
	w.plansWithUnknowns(plan.Prior, config)
	w.Must(w.apply(plan, config))
	w.engineBearsOut(plan, nil)
	w.plansNothing(config)
	if step != removed {
		w.isMarkedImported(w.resource, false)
		w.importsBack(config)
	}
	return plan.Action
}

// plansWithUnknowns hides each configured value in turn, and then all at once, as references to new resources do.
func (w *world) plansWithUnknowns(prior core.Resource, config cty.Value) {
	w.Helper()
	var paths []cty.Path
	for path, value := range cty.DeepValues(config) {
		if len(path) > 0 && !value.IsNull() {
			paths = append(paths, path.Copy())
		}
	}
	for _, path := range paths {
		w.plansWithout(prior, config, path)
	}
	w.plansWithout(prior, config, slices.DeleteFunc(paths, func(path cty.Path) bool { return len(path) > 1 })...)
}

func (w *world) plansWithout(prior core.Resource, config cty.Value, hidden ...cty.Path) {
	w.Helper()
	told := *w.Core
	if told.Test = (labelled{w.Test, "with all unknown: "}); len(hidden) == 1 {
		told.Test = labelled{w.Test, "with " + pathName(hidden[0]) + " unknown: "}
	}
	plan, d := told.Plan(prior, hide(config, hidden))
	// One run that planned the object's end and its create anew, or its create with other values, would see two resources.
	if plan.Action == core.Replace || plan.Action == core.Create {
		told.Configure()
		defer told.Configure()
	}
	if told.Must(d); plan.Action != core.Delete {
		_, d = told.Replan(plan, config)
		told.Must(d)
	}
}

func hide(config cty.Value, paths []cty.Path) cty.Value {
	hidden, _ := cty.Transform(config, func(path cty.Path, value cty.Value) (cty.Value, error) {
		if slices.ContainsFunc(paths, path.Equals) {
			return cty.UnknownVal(value.Type()), nil
		}
		return value, nil
	})
	return hidden
}

// labelled says in which of many tries a rule was broken.
type labelled struct {
	core.Test
	label string
}

func (l labelled) Errorf(format string, args ...any) { l.Test.Errorf(l.label+format, args...) }
func (l labelled) Fatalf(format string, args ...any) { l.Test.Fatalf(l.label+format, args...) }

// importsBack imports the object by id and by identity. Neither the generated
// configuration nor the one that made it may then change the engine.
func (w *world) importsBack(config cty.Value) {
	w.Helper()
	before := w.settled()
	imported, d := w.Import(w.resource.Type, w.ImportID(w.resource), nil)
	w.Must(d)
	if !imported.Exists() || imported.ID() != w.resource.ID() || w.ImportID(imported) != w.ImportID(w.resource) {
		w.Fatalf("importing %s found %q", w.ImportID(w.resource), imported.ID())
	}
	w.isMarkedImported(imported, true)
	byIdentity, d := w.Import(w.resource.Type, "", w.resource.Identity)
	if w.Must(d); !byIdentity.State.RawEquals(imported.State) {
		w.Errorf("import by identity gives %s, and by id %s", core.Show(byIdentity.State), core.Show(imported.State))
	}

	plan, d := w.Plan(imported, w.block().Generate(imported.State))
	if d.Failed() {
		w.Errorf("the generated configuration is refused: %s", d)
	} else if plan.Action != core.NoOp {
		w.Errorf("the generated configuration plans %s: %v", plan.Action, plan.Changes())
	}

	plan, d = w.Plan(imported, config)
	if w.Must(d); plan.Action == core.Replace {
		w.Fatalf("the configuration that made the object replaces it after an import: %v", plan.Changes())
	}
	applied, d := w.Apply(plan, config)
	w.Must(d)
	w.isMarkedImported(applied, true)
	if diff := difference(before, w.settled()); diff != "" {
		w.Errorf("importing the object and applying its own configuration changed the engine (-before +after):\n%s", diff)
	}
}

func (w *world) isMarkedImported(r core.Resource, want bool) {
	w.Helper()
	if got := r.State.GetAttr("imported"); !got.RawEquals(cty.BoolVal(want)) {
		w.Errorf("imported is %s, not %v", core.Show(got), want)
	}
}
