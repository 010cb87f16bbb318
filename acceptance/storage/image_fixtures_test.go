package storage

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

var imageData = simulator.Match{Method: "PUT", Path: engine.ImagePath + "*"}

// imageLeftNothing checks that no disk and no open transfer remain, without waiting for the engine.
func imageLeftNothing(t *testing.T, w *harness.Workspace) {
	t.Helper()
	harness.Equal(t, "disks", w.Sim.Disks(), nil)
	harness.Equal(t, "state", w.State(), nil)
	for _, transfer := range w.Sim.Transfers() {
		harness.Equal(t, "transfer", transfer.Phase, "finished_failure")
	}
}
