package protocol

import (
	"net/http"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

// hangLimit ends an apply that waits for something that will never happen.
const hangLimit = harness.Slowdown * time.Minute

// fault is one way for a request to go wrong.
type fault struct {
	name string
	// passing means that the apply must succeed all the same.
	passing bool
	effect  func(w *world) simulator.Fault
}

var (
	refusal = fault{"refusal", false, func(*world) simulator.Fault {
		const reason = "Cannot perform the action. The administrator has ruled it out."
		return simulator.Fault{Refuse: simulator.EngineFault(http.StatusBadRequest, reason)}
	}}
	unavailable  = fault{"503", true, func(*world) simulator.Fault { return simulator.Fault{Refuse: simulator.Unavailable()} }}
	lostReply    = fault{"lost reply", true, func(*world) simulator.Fault { return simulator.Fault{LoseReply: true} }}
	expiredToken = fault{"expired token", true, func(w *world) simulator.Fault {
		return simulator.Fault{Before: func(simulator.Request) { w.Sim.ExpireTokens() }}
	}}
	failedTask   = fault{"failed task", false, func(*world) simulator.Fault { return simulator.Fault{FailTask: true} }}
	cancellation = fault{"cancellation", false, func(w *world) simulator.Fault {
		return simulator.Fault{After: func(simulator.Request) {
			w.Interrupt()
			time.Sleep(20 * time.Millisecond) // so that the interrupt arrives before the reply
		}}
	}}

	faults = []fault{refusal, unavailable, lostReply, expiredToken, failedTask, cancellation}
)

// canStrike reports whether the fault means anything for a request.
func (f fault) canStrike(r simulator.Request) bool {
	switch f.name {
	case failedTask.name:
		return r.Async
	case expiredToken.name:
		return !isSignIn(r)
	default:
		return true
	}
}

func isSignIn(r simulator.Request) bool {
	return strings.Contains(r.Path, "/sso/") || strings.HasSuffix(r.Path, "/tokens")
}

// applyInLockstep applies while the engine's background work advances by one step for
// each request. So the requests are the same in every run, however loaded the machine.
func (w *world) applyInLockstep(plan core.Plan, config cty.Value, faults ...simulator.Fault) (core.Diagnostics, []simulator.Request) {
	w.Helper()
	w.Configure()
	w.Sim.WaitIdle()
	w.Sim.ClearRequests()
	w.Sim.Freeze()
	defer w.Sim.Thaw()
	defer w.Sim.ClearFaults()
	step := func(simulator.Request) { w.Sim.Step() }
	isRead := func(r simulator.Request) bool { return r.Method == http.MethodGet }
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Func: isRead}, After: step})
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Func: func(r simulator.Request) bool { return !isRead(r) }}, Before: step})
	for _, f := range faults {
		w.Sim.Inject(f)
	}
	defer time.AfterFunc(hangLimit, func() {
		w.Errorf("the apply still runs after %s", hangLimit)
		w.Interrupt()
	}).Stop()
	var d core.Diagnostics
	w.resource, d = w.Apply(plan, config)
	return d, w.Sim.Requests()
}

// at aims the fault at one request of an apply, counted from 0.
func (f fault) at(w *world, request int) simulator.Fault {
	effect := f.effect(w)
	effect.Skip, effect.Times = request, 1
	return effect
}
