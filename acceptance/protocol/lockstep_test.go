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

// inLockstep runs the provider while the engine's background work advances by one step for each request. So the
// requests are the same in every run, however loaded the machine. It also reports whether every blow struck.
func (r *rig) inLockstep(run func(), blows ...blow) (requests []simulator.Request, struck bool) {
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
	var aimed []*simulator.Injection
	for _, b := range blows {
		aimed = append(aimed, r.aim(b))
	}
	defer time.AfterFunc(hangLimit, func() {
		r.Errorf("the apply still runs after %s", hangLimit)
		r.Interrupt()
	}).Stop()

	run()
	struck = true
	for _, injection := range aimed {
		struck = struck && injection.Hits() > 0
	}
	return slices.DeleteFunc(r.Sim.Requests(), isSignOut), struck
}

func (r *rig) aim(b blow) *simulator.Injection {
	var seen atomic.Int64
	effect := b.effect(r)
	effect.Times = 1
	effect.Match.Func = func(request simulator.Request) bool {
		return !isSignOut(request) && seen.Add(1) > int64(b.request) && b.suits(request) && !r.IsDead()
	}
	return r.Sim.Inject(effect)
}

// isSignOut ends the run before, and is no part of this one.
func isSignOut(r simulator.Request) bool { return strings.HasSuffix(r.Path, "/sso-logout") }
