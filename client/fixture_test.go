package client_test

import (
	"os"
	"testing"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/simulator"
)

func simulated(t *testing.T) (*client.Client, *simulator.Simulator) {
	t.Helper()
	t.Parallel()
	sim, err := simulator.Start(simulator.Options{OpTime: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	ca, err := os.ReadFile(sim.CAFile)
	if err != nil {
		t.Fatal(err)
	}
	c, err := client.New(client.Config{URL: sim.URL, Username: sim.Username, Password: sim.Password,
		CAs: [][]byte{ca}, Options: transport.Options{RetryTimeout: time.Minute}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c, sim
}
