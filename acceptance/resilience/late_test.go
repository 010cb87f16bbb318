package resilience

import (
	"net/http"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

var gatewayTimeout = simulator.HTMLPage(http.StatusGatewayTimeout)

// landsLate gives the next such write a reply, or with nil a broken connection, well before it is executed.
func landsLate(w *harness.Workspace, write simulator.Match, reply *simulator.Response) {
	w.Sim.Inject(simulator.Fault{Match: write, Times: 1, Late: 2 * second, Refuse: reply})
}

func sent(w *harness.Workspace, write simulator.Match) int { return len(w.Sim.Matching(write)) }

func TestCreateThatLandsAfterItsLookupIsKept(t *testing.T) {
	w := harness.New(t)
	for _, create := range []simulator.Match{creatingVM, creatingDisk} {
		landsLate(w, create, gatewayTimeout)
		w.Sim.Inject(simulator.Fault{Match: create, Skip: 1, Before: func(simulator.Request) { w.Sim.LandLate() }})
	}
	w.Apply(tf.LinuxVM("web") + tf.DataDisk("data"))
	harness.Equal(t, "ids", []string{w.ID("zvirt_vm.web"), w.ID("zvirt_disk.data")}, []string{w.VM("web").ID, w.Disk("data").ID})
	harness.Equal(t, "creates sent", []int{sent(w, creatingVM), sent(w, creatingDisk)}, []int{1, 1})
}

func TestDiskIsRequestedAgainOnlyIfTheEngineShowsNoSignOfIt(t *testing.T) {
	t.Parallel()
	impatient := provider(`request_timeout = "` + harness.Seconds(3) + `"`)
	for name, c := range map[string]struct {
		provider string
		fault    simulator.Fault
		sent     int
	}{
		"it lands late":                 {"", simulator.Fault{Late: 2 * second}, 1},
		"its job outlasts the patience": {impatient, simulator.Fault{Late: 6 * second, ShowsJob: true}, 1},
		"it never arrived":              {impatient, simulator.Fault{Refuse: gatewayTimeout}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			c.fault.Match, c.fault.Times = creatingDisk, 1
			w.Sim.Inject(c.fault)
			w.Apply(c.provider + tf.DataDisk("data"))
			w.Sim.LandLate()
			harness.Equal(t, "creates sent", sent(w, creatingDisk), c.sent)
			harness.Equal(t, "disks, and doubled", []any{len(w.Sim.Disks()), w.Disk("data").Doubled}, []any{1, false})
		})
	}
}

func TestShutdownThatLandsLateIsNotSentAgain(t *testing.T) {
	t.Parallel()
	for name, reply := range map[string]*simulator.Response{"broken connection": nil, "504": gatewayTimeout} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			given(w, tf.LinuxVM("web"))
			w.Sim.SetGuest("web", engine.Guest{ShutdownDelay: 2 * second})
			landsLate(w, shuttingDown, reply)
			w.Apply(tf.LinuxVM("web", twoCores))
			harness.Equal(t, "shutdowns sent", sent(w, shuttingDown), 1)
			harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
			harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
		})
	}
}

func TestChangesToNICsThatLandLateSucceed(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web", tf.OneNIC))
	adding := simulator.Match{Method: "POST", Path: "/vms/*/nics"}
	unplugging := simulator.Match{Path: "/vms/*/nics/*", Func: harness.IsWrite}
	for _, write := range []simulator.Match{adding, unplugging} {
		landsLate(w, write, nil)
		w.Sim.Inject(simulator.Fault{Match: write, Skip: 1, Before: func(simulator.Request) { w.Sim.LandLate() }})
	}
	w.Apply(tf.LinuxVM("web", `nic = { nic1 = { vnic_profile_id = local.profile, plugged = false }, nic2 = {} }`))
	nics := w.VM("web").NICs
	harness.Equal(t, "NICs, and the first is plugged", []any{len(nics), nics[0].Plugged}, []any{2, false})
	harness.Equal(t, "writes sent", []int{sent(w, adding), sent(w, unplugging)}, []int{1, 1})
}
