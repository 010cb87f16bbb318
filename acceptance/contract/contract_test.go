package contract

import (
	"net/http"
	"testing"
	"time"

	"terraform-provider-zvirt/simulator"
	simulated "terraform-provider-zvirt/simulator/engine"
)

// opTime is long enough for a few requests to meet a piece of work under way, on a loaded machine too.
const opTime = 250 * time.Millisecond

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
		quotaCluster: "Remote", lun: sim.IDs.FreeLUN, failingSnapshot: "nosnapshot",
	}
	return sim, Site{
		URL: sim.URL, Username: sim.Username, Password: sim.Password,
		Trust:  sim.HTTPClient().Transport.(*http.Transport).TLSClientConfig,
		Prefix: "contract-", Parallel: len(clauses()), Patience: 20 * time.Second,
		Setting: func(variable string) string { return settings[setting(variable)] },
	}
}

func TestSimulator(t *testing.T) {
	_, site := simulatedSite(t)
	Run(t.Context(), t, site)
}
