package protocol

import (
	"maps"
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

// rig is a provider and a simulator that one test has to itself.
type rig struct {
	*core.Core
	Sim *simulator.Simulator

	t     *testing.T
	scope core.Scope
	// baseline is the engine before anything under test was made.
	baseline engine.State
	actor    actor
	// leave makes room for another rig before the test ends.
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
	return inProcessWith(t, func(*lifecycle.Run) {})
}

// inProcessWith shows each run to begun.
func inProcessWith(t *testing.T, begun func(*lifecycle.Run)) (proto.ProviderServer, *core.Schemas) {
	offered := resources.Catalog()
	connect := offered.Connect
	offered.Connect = func(block schema.Data, userAgent string, d *schema.Diagnostics) *lifecycle.Run {
		run := connect(block, userAgent, d)
		if run.IsConnected() {
			run.CacheLife = time.Hour // or a slow apply would ask again, and its requests differ from those recorded
			run.DoubtWindow = 5 * harness.Slowdown * time.Second
			run.ReadAheadLife = time.Hour
			begun(run)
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

// rigs bounds how many there are at once, so that a crowded processor does not make the provider's time limits pass.
var rigs = make(chan struct{}, room())

func room() int {
	if harness.Slowdown > 1 {
		return 12 // each takes about eight times the work
	}
	return 96
}

// newRig also makes the objects that the locals in hcl stand for.
func newRig(t *testing.T, start server, hcl string) *rig {
	rigs <- struct{}{}
	leave := sync.OnceFunc(func() { <-rigs })
	t.Cleanup(leave)
	sim, err := simulator.Start(simulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	locals := cases.OfSimulator()
	locals.Provide(t, cases.Simulated(sim), hcl)
	r := &rig{Core: &core.Core{Test: t}, Sim: sim, t: t, scope: core.Scope(locals.Scope()), leave: leave}
	r.Provider, r.Schemas = start(t)
	r.Config = r.providerBlock()
	return r
}

// providerBlock holds what the simulator would put into the environment.
func (r *rig) providerBlock() cty.Value {
	arguments := r.Evaluate(r.Schemas.Provider, r.Parse(""), nil).AsValueMap()
	for _, variable := range r.Sim.Env() {
		name, value, _ := strings.Cut(strings.TrimPrefix(variable, "ZVIRT_"), "=")
		if _, ok := arguments[strings.ToLower(name)]; ok {
			arguments[strings.ToLower(name)] = cty.StringVal(value)
		}
	}
	return cty.ObjectVal(arguments)
}

// set gives the provider block an argument, from the next run on.
func (r *rig) set(argument string, value cty.Value) {
	arguments := r.Config.AsValueMap()
	arguments[argument] = value
	r.Config = cty.ObjectVal(arguments)
}

// settled returns the engine's state once its work is done.
func (r *rig) settled() engine.State {
	r.Sim.WaitIdle()
	return r.Sim.State()
}

func (r *rig) isAsItBegan() {
	r.Helper()
	if diff := difference(r.baseline, r.settled()); diff != "" {
		r.Errorf("destroy did not leave the engine as it began (-before +after):\n%s", diff)
	}
}

func difference[T ~map[string]string](want, got T) string {
	if maps.Equal(want, got) {
		return ""
	}
	return cmp.Diff(want, got)
}
