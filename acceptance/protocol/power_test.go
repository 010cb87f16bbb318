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
	saysRunning = regexp.MustCompile(`(?i)left running(?:[^,]|, because)|(?:VM|it) is (?:still )?running|it has started`)
	saysOff     = regexp.MustCompile(`(?i)(?:VM|it) is (?:off|down)\b|left off`)
)

// endsFairly checks the diagnostics of an apply, once the engine has finished its work. No life has more than one VM.
func (r *rig) endsFairly(d core.Diagnostics, blows ...blow) {
	r.Helper()
	if strings.Contains(d.String(), "has a bug") {
		r.Errorf("the provider panicked")
	}
	if d.Failed() && !slices.ContainsFunc(blows, func(b blow) bool { return !b.passing }) {
		r.Errorf("a passing fault failed the apply")
	}
	r.Sim.WaitIdle()
	untrue := saysOff
	if len(r.running()) == 0 {
		untrue = saysRunning
	}
	if claim := untrue.FindString(d.Errors().String()); claim != "" {
		r.Errorf("the error says %q, which is not true", claim)
	}
}
