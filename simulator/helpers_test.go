package simulator_test

import (
	"testing"

	"terraform-provider-zvirt/simulator"
)

func start(t testing.TB, options simulator.Options) *simulator.Simulator {
	t.Helper()
	sim, err := simulator.Start(options)
	check(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
