package contract

import (
	"net/http"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	simulated "terraform-provider-zvirt/simulator/engine"
)

// opTime is long enough for a few requests to meet a piece of work under way, on a loaded machine too.
const opTime = 250 * harness.Slowdown * time.Millisecond

func simulatedSite(t *testing.T) (*simulator.Simulator, Site) {
	sim, err := simulator.Start(simulator.Options{OpTime: opTime, SecondDataCenter: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	sim.SetGuest("*nosnapshot*", simulated.Guest{RefusesSnapshots: true})
	settings := map[setting]string{
		cluster: "Default", template: "linux", storageDomain: "data", vnicProfile: "ovirtmgmt",
		guestAgent: "true", migration: "true", upload: "true",
		secondCluster: "Secondary", secondDomain: "data2", blockDomain: "block",
		limitedUsername: sim.LimitedUsername, limitedPassword: sim.LimitedPassword, group: "developers@internal-authz",
		quotaCluster: "Remote", lun: sim.IDs.FreeLUN, failingSnapshot: "nosnapshot", hostDevice: "usb_1_1",
	}
	return sim, Site{
		URL: sim.URL, Username: sim.Username, Password: sim.Password,
		Trust:  sim.HTTPClient().Transport.(*http.Transport).TLSClientConfig,
		Prefix: "contract-", Parallel: len(clauses()), Patience: 20 * harness.Slowdown * time.Second,
		Setting: func(variable string) string { return settings[setting(variable)] + cases.SimulatedSpares[variable] },
	}
}

func TestSimulator(t *testing.T) {
	sim, site := simulatedSite(t)
	before := sim.State()
	results := Run(t.Context(), t, site)
	wantUntouched(t, sim, before)

	var met []exchange
	for _, result := range results {
		if result.Outcome == Skipped {
			t.Errorf("%s was skipped: %s", result.Case, result.Reasons)
		}
		met = append(met, result.met...)
	}
	if !t.Failed() && len(results) == len(clauses()) {
		t.Run("every call of the client is made", func(t *testing.T) { wantEveryCall(t, met) })
		t.Run("every refusal that the client knows is met", func(t *testing.T) { wantEveryRefusal(t, met) })
	}
}

func wantUntouched(t *testing.T, sim *simulator.Simulator, before simulated.State) {
	t.Helper()
	sim.WaitIdle()
	if diff := cmp.Diff(before, sim.State()); diff != "" {
		t.Errorf("the run changed the site (-before +after):\n%s", diff)
	}
	if open := sim.Sessions(); open != 0 {
		t.Errorf("the run left %d sessions", open)
	}
}
