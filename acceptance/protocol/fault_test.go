package protocol

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// fault is one way for a request to go wrong.
type fault struct {
	name string
	// passing means that the apply must succeed all the same.
	passing bool
	// suits reports whether the fault means anything for a request, which may not have been answered yet.
	suits  func(simulator.Request) bool
	effect func(r *rig) simulator.Fault
}

var (
	refusal     = fault{"refusal", false, anyRequest, answer(ruledOut)}
	unavailable = fault{"503", true, anyRequest, answer(simulator.Unavailable())}
	lostReply   = fault{"lost reply", true, anyRequest, func(*rig) simulator.Fault { return simulator.Fault{LoseReply: true} }}
	failedTask  = fault{"failed task", false, startsTask, func(*rig) simulator.Fault { return simulator.Fault{FailTask: true} }}

	emptyNotFound = fault{"empty 404", true, anyRequest, answer(&simulator.Response{Status: http.StatusNotFound})}
	errorPage     = fault{"HTML 500", true, anyRequest, answer(simulator.HTMLPage(http.StatusInternalServerError))}
	welcomePage   = fault{"HTML 200", true, anyRequest, answer(simulator.HTMLPage(http.StatusOK))}

	ssoDown      = fault{"SSO down", true, isOfSDNService, answer(simulator.SSOUnavailable())}
	expiredToken = fault{"expired token", true, isSigned, func(r *rig) simulator.Fault {
		return simulator.Fault{Before: func(simulator.Request) { r.Sim.ExpireTokens() }}
	}}
	cancellation = fault{"cancellation", false, anyRequest, func(r *rig) simulator.Fault {
		return simulator.Fault{After: func(simulator.Request) {
			r.Interrupt()
			time.Sleep(interruptLag)
		}}
	}}

	lateWrite = fault{"late write", true, isCommand, landLate}
	outage    = fault{"outage", true, isSigned, restartEngine}

	providerDeath = fault{"provider killed", false, anyRequest, kill(core.OfProvider)}
	cliDeath      = fault{"CLI killed", false, anyRequest, kill(core.OfBoth)}

	// instant faults are over with the request that they strike.
	instant = []fault{
		refusal, unavailable, lostReply, expiredToken, failedTask, cancellation, emptyNotFound, errorPage, welcomePage, ssoDown,
	}
	deaths = []fault{providerDeath, cliDeath}
	faults = slices.Concat(instant, []fault{lateWrite, outage}, deaths)
)

// interruptLag holds a reply back, so that an interrupt arrives before it.
const interruptLag = 20 * time.Millisecond

var ruledOut = simulator.EngineFault(http.StatusBadRequest, "Cannot perform the action. The administrator has ruled it out.")

func answer(reply *simulator.Response) func(*rig) simulator.Fault {
	return func(*rig) simulator.Fault { return simulator.Fault{Refuse: reply} }
}

// landLate answers a write with a 504, and lets two more requests pass before the engine runs it.
func landLate(r *rig) simulator.Fault {
	return simulator.Fault{Refuse: simulator.HTMLPage(http.StatusGatewayTimeout), Late: time.Hour, After: func(simulator.Request) {
		r.Sim.Inject(simulator.Fault{Skip: 1, Times: 1, After: func(simulator.Request) { r.Sim.LandLate() }})
	}}
}

// restartEngine ends all sessions, and has eight requests in a row meet the front end of an engine that restarts.
// With the provider's pauses that takes longer than a VM's shutdown_timeout, which is cases.Impatient.
func restartEngine(r *rig) simulator.Fault {
	dropped := simulator.Fault{Refuse: simulator.Unavailable(), LoseReply: true}
	page := func(status int) simulator.Fault { return simulator.Fault{Refuse: simulator.HTMLPage(status)} }
	return simulator.Fault{Refuse: simulator.Unavailable(), After: func(simulator.Request) {
		r.Sim.ExpireTokens()
		for i, stage := range []simulator.Fault{dropped, dropped, page(503), page(503), page(404), page(404), page(500)} {
			stage.Skip, stage.Times = i, 1
			r.Sim.Inject(stage)
		}
	}}
}

// kill lets the engine run the request, and no later one.
func kill(death core.Death) func(*rig) simulator.Fault {
	return func(r *rig) simulator.Fault {
		return simulator.Fault{After: func(simulator.Request) {
			r.Sim.Inject(simulator.Fault{Refuse: ruledOut})
			r.Kill(death)
			time.Sleep(interruptLag)
		}}
	}
}

func anyRequest(simulator.Request) bool { return true }

func isOfSDNService(r simulator.Request) bool { return r.SDN && !r.IsOVN() }

func isSigned(r simulator.Request) bool {
	return !strings.Contains(r.Path, "/sso/") && !strings.HasSuffix(r.Path, "/tokens") && !r.IsOVN()
}

// isCommand is a write other than of an image's data.
func isCommand(r simulator.Request) bool {
	return harness.IsWrite(r) && !strings.HasPrefix(r.Path, engine.ImagePath)
}

// startsTask takes any command for one that may, until it has been answered.
func startsTask(r simulator.Request) bool { return r.Async || r.Status == 0 && isCommand(r) }
