package compute_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestOnlyAShutdownFromUpIsGraceful(t *testing.T) {
	r := NewRig(t)
	r.SetGuest("a", engine.Guest{IgnoresShutdown: true})
	vm := r.RunningVM("a", "")
	r.ClearPowerHistory()
	r.Run("POST "+vm+"/shutdown", Action)
	r.Shows(r.Get(vm), "status", "up")
	r.Logged(147)
	r.Send("POST "+vm+"/shutdown", Action)
	r.Run("POST "+vm+"/shutdown", Action)
	r.Run("POST "+vm+"/shutdown", Action)
	r.Equal(r.PowerOf("a"), []engine.PowerKind{engine.Shutdown, engine.Shutdown, engine.HardStop, engine.Down})
}

func TestOnlyAPowerOffCanLoseItsReason(t *testing.T) {
	for _, c := range []struct {
		verb  string
		loses bool
		want  string
	}{{"stop", false, "why"}, {"stop", true, ""}, {"shutdown", true, "why"}} {
		r := NewRig(t)
		r.SetGuest("a", engine.Guest{LosesStopReason: c.loses})
		vm := r.RunningVM("a", "")
		r.Run("POST "+vm+"/"+c.verb, XML("action/reason", "why"))
		r.Equal(r.VMAt(vm).StopReason, c.want)
	}
}

func TestGuestsFailToBoot(t *testing.T) {
	for name, c := range map[string]struct {
		guest engine.Guest
		want  []string
	}{
		"always": {engine.Guest{FailsToBoot: true}, []string{"down", "down"}},
		"once":   {engine.Guest{FailedBoots: 1}, []string{"down", "up"}},
		"if":     {engine.Guest{FailsToBootIf: func(s engine.Settings) bool { return s.Cores == 2 }}, []string{"down", "up"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := NewRig(t)
			r.SetGuest("a", c.guest)
			vm := r.RunningVM("a", TwoCores)
			first := r.VMAt(vm).Status
			r.Run("PUT "+vm, XML("vm/cpu/topology/cores", 1))
			r.Run("POST "+vm+"/start", Action)
			r.Equal([]string{first, r.VMAt(vm).Status}, c.want)
			r.Logged(54)
		})
	}
}

func TestSuspendDoesNotApplyTheNextRun(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Run("PUT "+vm, XML("vm", TwoCores))
	r.Run("POST "+vm+"/suspend", Action)
	r.Refused(409, "its state is not down", "DELETE "+vm, "")
	r.Run("POST "+vm+"/start", Action)
	r.Shows(r.Get(vm), "status", "up", "cpu/topology/cores", 1, "next_run_configuration_exists", true)
}
