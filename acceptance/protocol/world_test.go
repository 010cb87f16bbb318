package protocol

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/tfprotov6"
)

// world is one resource under test, with a provider and a simulator of its own.
type world struct {
	*core.Core
	Sim *simulator.Simulator

	t        *testing.T
	scope    core.Scope
	common   string
	resource core.Resource
	// baseline is the engine before the resource was made.
	baseline engine.State
	// touched holds the ids of the foreign objects that the resource may change.
	touched []string
	// lastID is the id that the resource has, or had before it was destroyed.
	lastID string
	// leave makes room for another world before the test ends.
	leave func()
}

// server starts a provider, and gives its schemas.
type server func(t *testing.T) (proto.ProviderServer, *core.Schemas)

func builtBinary(t *testing.T) (proto.ProviderServer, *core.Schemas) {
	provider := core.Launch(t, harness.Provider(t))
	return provider, core.Describe(t, provider)
}

var (
	describeOnce sync.Once
	schemas      *core.Schemas
)

func inProcess(t *testing.T) (proto.ProviderServer, *core.Schemas) {
	offered := resources.Catalog()
	connect := offered.Connect
	offered.Connect = func(block schema.Data, userAgent string, d *schema.Diagnostics) *lifecycle.Run {
		run := connect(block, userAgent, d)
		if run.IsConnected() {
			run.CacheLife = time.Hour // or a slow apply would ask again, and its requests differ from those recorded
		}
		return run
	}
	provider := serve(t, offered)
	describeOnce.Do(func() { schemas = core.Describe(t, provider) })
	return provider, schemas
}

func serve(t *testing.T, offered lifecycle.Catalog) proto.ProviderServer {
	provider := tfprotov6.NewServer(offered, "test")
	t.Cleanup(provider.Close)
	return provider
}

// worlds bounds how many there are at once, so that a crowded processor does not make the provider's time limits pass.
var worlds = make(chan struct{}, room())

func room() int {
	if harness.Slowdown > 1 {
		return 12 // each takes about eight times the work
	}
	return 96
}

func newWorld(t *testing.T, start server, typeName string, c Case) *world {
	worlds <- struct{}{}
	leave := sync.OnceFunc(func() { <-worlds })
	t.Cleanup(leave)
	sim, err := simulator.Start(simulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	locals := cases.OfSimulator()
	locals.Provide(t, cases.Simulated(sim), cases.Lines(c.Steps...)+c.Common)
	w := &world{Core: &core.Core{Test: t}, Sim: sim, t: t, common: c.Common, leave: leave}
	w.scope = core.Scope(locals.Scope())
	w.Provider, w.Schemas = start(t)
	w.Config, w.resource = w.providerBlock(), w.Absent(typeName)
	w.give(c)
	w.baseline = w.settled()
	return w
}

// providerBlock holds what the simulator would put into the environment.
func (w *world) providerBlock() cty.Value {
	arguments := w.Evaluate(w.Schemas.Provider, w.Parse(""), nil).AsValueMap()
	for _, variable := range w.Sim.Env() {
		name, value, _ := strings.Cut(strings.TrimPrefix(variable, "ZVIRT_"), "=")
		if _, ok := arguments[strings.ToLower(name)]; ok {
			arguments[strings.ToLower(name)] = cty.StringVal(value)
		}
	}
	return cty.ObjectVal(arguments)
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

// settled returns the engine's state once its work is done.
func (w *world) settled() engine.State {
	w.Sim.WaitIdle()
	return w.Sim.State()
}

func (w *world) destroy() {
	w.Helper()
	w.catchUp(removed)
	if diff := difference(w.baseline, w.settled()); diff != "" {
		w.Errorf("destroy did not leave the engine as it began (-before +after):\n%s", diff)
	}
}

func difference[T ~map[string]string](want, got T) string {
	if maps.Equal(want, got) {
		return ""
	}
	return cmp.Diff(want, got)
}
