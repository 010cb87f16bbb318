package protocol

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

// hangLimit ends an apply that waits for something that will never happen.
const hangLimit = 2 * harness.Slowdown * time.Minute

// blow is a fault that is aimed at one request, counted from 0. If that does not suit it, it takes the next that does.
type blow struct {
	fault
	request int
}

func (b blow) String() string { return fmt.Sprintf("%s at request %d", b.name, b.request+1) }

// title is the same in every run, so that -run can pick a trial.
func (b blow) title(recorded []simulator.Request) string {
	r := recorded[b.request]
	path := strings.ReplaceAll(uuidPattern.ReplaceAllString(r.Path, "ID"), "/", " ")
	return fmt.Sprintf("request %d %s%s, %s", b.request+1, r.Method, path, b.name)
}

// hit is a fault with the request that it struck.
type hit struct {
	fault
	request simulator.Request
}

// inLockstep runs the provider while the engine's background work advances by one step for each request. So the
// requests are the same in every run, however loaded the machine.
func (r *rig) inLockstep(run func(), blows ...blow) (requests []simulator.Request, hits []hit) {
	r.Helper()
	r.Sim.WaitIdle()
	r.Sim.ClearRequests()
	r.Sim.ClearPowerHistory()
	r.Sim.Freeze()
	defer r.Sim.Thaw()
	defer r.Sim.LandLate()
	defer r.Sim.ClearFaults()

	step := func(simulator.Request) { r.Sim.Step() }
	isRead := func(r simulator.Request) bool { return r.Method == http.MethodGet }
	r.Sim.Inject(simulator.Fault{Match: simulator.Match{Func: isRead}, After: step})
	r.Sim.Inject(simulator.Fault{Match: simulator.Match{Func: func(r simulator.Request) bool { return !isRead(r) }}, Before: step})
	struck := make(chan hit, len(blows))
	for _, b := range blows {
		r.aim(b, struck)
	}
	defer time.AfterFunc(hangLimit, func() {
		r.Errorf("the apply still runs after %s", hangLimit)
		r.Interrupt()
	}).Stop()

	run()
	for len(struck) > 0 {
		hits = append(hits, <-struck)
	}
	return slices.DeleteFunc(r.Sim.Requests(), isSignOut), hits
}

func (r *rig) aim(b blow, struck chan<- hit) {
	var seen atomic.Int64
	var spent atomic.Bool
	effect := b.effect(r)
	effect.Match.Func = func(request simulator.Request) bool {
		isDue := !isSignOut(request) && seen.Add(1) > int64(b.request) && b.suits(request) && !r.IsDead()
		if isDue = isDue && !spent.Swap(true); isDue {
			struck <- hit{b.fault, request}
		}
		return isDue
	}
	r.Sim.Inject(effect)
}

// isSignOut ends the run before, and is no part of this one.
func isSignOut(r simulator.Request) bool { return strings.HasSuffix(r.Path, "/sso-logout") }
