package protocol

import (
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator/engine"
)

func (r *rig) running() []engine.VM {
	return slices.DeleteFunc(r.Sim.VMs(), func(vm engine.VM) bool { return vm.Status != "up" })
}

// stops counts how often a VM has gone down since the history was cleared.
func (r *rig) stops() (n int) {
	for _, event := range r.Sim.PowerHistory() {
		if event.Kind == engine.Shutdown || event.Kind == engine.HardStop {
			n++
		}
	}
	return n
}

func (r *rig) noPowerIsCut(running []engine.VM) {
	r.Helper()
	for _, vm := range running {
		if history := r.Sim.PowerOf(vm.ID); slices.Contains(history, engine.HardStop) {
			r.Errorf("the power of VM %s was cut: %v", vm.Name, history)
		}
	}
}

var (
	saysRunning = regexp.MustCompile(`(?i)left running|(?:VM|it) is running|is running again|it has started|shows the VM as up`)
	saysOff     = regexp.MustCompile(`(?i)(?:VM|it) is (?:off|down)\b|shows the VM as down`)
	// ownsUp is how an error says that it does not know.
	ownsUp = regexp.MustCompile(`did not say whether the VM is running`)
)

// endsFairly checks the diagnostics of an apply that met faults.
func (r *rig) endsFairly(d core.Diagnostics, hits []hit) {
	r.Helper()
	if d.Failed() && !slices.ContainsFunc(hits, func(h hit) bool { return !h.passing || h.isNotRetried() || h.isPortUndone(d) }) {
		r.Errorf("a passing fault failed the apply")
	}
	r.tellsTheTruth(d)
}

// tellsTheTruth waits for the engine to finish its work. Among several VMs, an error is about the one whose id it gives.
func (r *rig) tellsTheTruth(d core.Diagnostics) {
	r.Helper()
	if strings.Contains(d.String(), "has a bug") {
		r.Errorf("the provider panicked")
	}
	r.Sim.WaitIdle()
	untrue, isAlone := saysOff, len(r.Sim.VMs()) == 1
	if !slices.ContainsFunc(r.running(), func(vm engine.VM) bool { return isAlone || strings.Contains(d.Errors().String(), vm.ID) }) {
		untrue = saysRunning
	}
	if claim := untrue.FindString(ownsUp.ReplaceAllString(d.Errors().String(), "")); claim != "" {
		r.Errorf("the error says %q, which is not true", claim)
	}
}
