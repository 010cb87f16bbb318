package resilience

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

const (
	forMaintenance = "<action><reason>maintenance</reason></action>"
	stagedCores    = "<vm><cpu><topology><cores>2</cores></topology></cpu></vm>"
)

func TestVMStoppedAfterThePlanOfARestartIsStartedOnlyIfDeclaredUp(t *testing.T) {
	for powerState, want := range map[string]string{"null": "down", `"up"`: "up"} {
		t.Run(want, func(t *testing.T) {
			w := harness.New(t)
			given(w, tf.LinuxVM("web", "cpu_cores = 1", "power_state = "+powerState))
			w.Plan(tf.LinuxVM("web", twoCores, "power_state = "+powerState), "-out=saved")
			w.ByHand("POST", "/vms/"+w.VM("web").ID+"/shutdown", forMaintenance)
			w.Must("apply", "saved")
			harness.Equal(t, "VM", bootOf(w, "web"), boot{Status: want, Cores: 2})
			w.PlansNothing()
		})
	}
}

func TestRefusedDestroyDoesNotStartAVMThatAPersonStoppedMeanwhile(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web"))
	stop := "/vms/" + w.VM("web").ID + "/stop"
	w.Sim.Inject(simulator.Fault{Match: shuttingDown, Times: 1, Refuse: simulator.Unavailable(),
		Before: func(simulator.Request) { w.Sim.Do("POST", stop, forMaintenance) }})
	refusedOnce(w, simulator.Match{Method: "DELETE", Path: "/vms/*"}, "destroy", "-auto-approve")
	harness.Equal(t, "status", bootOf(w, "web").Status, "down")
	w.PlansNothing()
}

func TestChangeStagedAfterThePlanOfAFailedApplyCausesNoRestart(t *testing.T) {
	w := harness.New(t)
	described := func(description string) string {
		return tf.LinuxVM("web", "cpu_cores = 1", `description = "`+description+`"`, "lifecycle {\nignore_changes = [cpu_cores]\n}")
	}
	given(w, described("a"))
	w.Plan(described("b"), "-out=saved")
	w.ByHand("PUT", "/vms/"+w.VM("web").ID+"?next_run=true", stagedCores)
	refusedOnce(w, simulator.Match{Method: "PUT"}, "apply", "saved")
	w.Apply(described("b"))
	harness.Equal(t, "power", w.Power("web"), nil)
}
