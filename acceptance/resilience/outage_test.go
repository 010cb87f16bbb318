package resilience

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// afterShutdown makes a fault apply only once a shutdown has been sent, and for no longer than a given time.
func afterShutdown(w *harness.Workspace, lasting time.Duration, fault simulator.Fault) *simulator.Injection {
	var until atomic.Int64
	onceAfter(w, shuttingDown, func() { until.Store(time.Now().Add(lasting).UnixNano()) })
	fault.Match.Func = func(r simulator.Request) bool { return r.Time.UnixNano() < until.Load() }
	return w.Sim.Inject(fault)
}

func TestOnlyTheEngines404MeansGone(t *testing.T) {
	w := harness.New(t)
	given(w, provider(`retry_timeout = "200ms"`)+tf.LinuxVM("web")+tf.DataDisk("data")+tf.Resource("zvirt_tag", "t", `name = "t"`))
	inAPI := simulator.Match{Func: func(r simulator.Request) bool { return !strings.Contains(r.Path, "/sso") }}
	w.Sim.Inject(simulator.Fault{Match: inAPI, Refuse: &simulator.Response{Status: http.StatusNotFound}})
	for _, args := range [][]string{{"destroy", "-refresh=false"}, {"apply", "-refresh-only"}} {
		output := w.Fails(append(args, "-auto-approve")...)
		harness.Equal(t, "resources in state after "+args[0], len(w.State()), 3)
		output.Says("404")
	}
	w.Sim.ClearFaults()
	w.PlansNothing()

	w.ByHand("POST", "/vms/"+w.ID("zvirt_vm.web")+"/stop", "<action/>")
	for _, path := range []string{"/vms/" + w.ID("zvirt_vm.web"), "/disks/" + w.ID("zvirt_disk.data"), "/tags/" + w.ID("zvirt_tag.t")} {
		w.ByHand("DELETE", path, "")
	}
	w.Must("apply", "-auto-approve", "-refresh-only")
	harness.Equal(t, "resources in state, once they are gone", len(w.State()), 0)
}

func TestErrorPagesDuringAShutdownAreRiddenOut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		lasting time.Duration
		times   int
	}{"one": {time.Hour, 1}, "for seconds": {7 * time.Second, 0}} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			given(w, tf.LinuxVM("web"))
			pages := afterShutdown(w, c.lasting, simulator.Fault{Times: c.times, Refuse: simulator.HTMLPage(500)})
			w.Apply(tf.LinuxVM("web", twoCores))
			harness.Equal(t, "a page was shown", pages.Hits() > 0, true)
			harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
			harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
		})
	}
}

func TestFailureAfterTheShutdownSaysHowTheVMStands(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web"))
	refusal := simulator.Fault{Match: simulator.Match{Path: "/vms/*/start"}, Refuse: simulator.EngineFault(400, "Internal Engine Error")}
	w.Sim.Inject(refusal)
	w.ApplyFails(tf.LinuxVM("web", twoCores)).Says("is off").Omits("is running", "left running")
	harness.Equal(t, "status", w.VM("web").Status, "down")
	w.Sim.ClearFaults()
	w.Apply(tf.LinuxVM("web", twoCores))
	harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
}

func TestOutageThatOutlastsTheRetriesLeavesNoVMOff(t *testing.T) {
	w := harness.New(t)
	manifest := provider(`retry_timeout = "500ms"`) + tf.LinuxVM("web", twoCores)
	given(w, tf.LinuxVM("web"))
	afterShutdown(w, time.Hour, simulator.Fault{Refuse: simulator.HTMLPage(500)})
	failure := w.ApplyFails(manifest)
	harness.Equal(t, "status", w.VM("web").Status, "down")
	failure.Says("may be off").Omits("running again", "left running", "taken back")
	w.Sim.ClearFaults()
	w.Apply(manifest)
	harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
}

func TestEngineThatRestartsIsRiddenOut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		before string
		at     simulator.Match
		power  []engine.PowerKind
	}{
		"in a create":  {"", creatingVM, []engine.PowerKind{engine.Start}},
		"in a restart": {tf.LinuxVM("web"), shuttingDown, harness.OneRestart},
	} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			if c.before != "" {
				given(w, c.before)
			}
			restarts := make(chan (<-chan error), 1)
			onceAfter(w, c.at, func() { restarts <- w.Sim.Restart(2 * time.Second) })
			w.Apply(tf.LinuxVM("web", twoCores))
			if err := <-<-restarts; err != nil {
				t.Fatal(err)
			}
			harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
			harness.Equal(t, "power", w.Power("web"), c.power)
		})
	}
}

func TestOutageDoesNotCountAgainstTheGuest(t *testing.T) {
	t.Parallel()
	limit := `shutdown_timeout = "` + harness.Seconds(2) + `"`
	outage := func(t *testing.T, guest engine.Guest) *harness.Workspace {
		w := harness.New(t)
		given(w, tf.LinuxVM("web"))
		w.Sim.SetGuest("web", guest)
		afterShutdown(w, 4*second, simulator.Fault{Refuse: simulator.Unavailable()})
		return w
	}
	for name, force := range map[string]string{"obedient": "", "obedient with force_stop": "force_stop = true"} {
		t.Run(name, func(t *testing.T) {
			w := outage(t, engine.Guest{ShutdownDelay: 3 * second})
			w.Apply(tf.LinuxVM("web", twoCores, limit, force)).Omits("power was cut")
			harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
			harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
		})
	}
	t.Run("stubborn", func(t *testing.T) {
		w := outage(t, engine.Guest{IgnoresShutdown: true})
		w.ApplyFails(tf.LinuxVM("web", twoCores, limit)).Says("did not shut down", "running").Omits("is off")
		harness.Equal(t, "status and power", []any{w.VM("web").Status, w.Power("web")}, []any{"up", []engine.PowerKind{engine.Shutdown}})
		w.Sim.SetGuest("web", engine.Guest{})
		w.Apply(tf.LinuxVM("web", twoCores, limit))
	})
}
