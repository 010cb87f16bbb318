package cases

import (
	"errors"
	"fmt"
	"net/http"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/wire"
)

// ErrAbsent is the engine's 404.
var ErrAbsent = errors.New("the engine has no such object")

// API sends one raw request. The checks use it instead of the provider's client, so that a mistake there shows.
type API func(method, path, body string) (status int, reply string, err error)

// Simulated is the API of a simulator, as its administrator. Its requests are not logged and meet no faults.
func Simulated(sim *simulator.Simulator) API {
	return func(method, path, body string) (int, string, error) {
		reply := sim.Do(method, path, body)
		if method != http.MethodGet {
			sim.WaitIdle()
		}
		return reply.Status, reply.Body, nil
	}
}

// Do sends a request that must succeed, and parses the reply.
func (api API) Do(method, path, body string) (*wire.Element, error) {
	status, reply, err := api(method, path, body)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	case status == http.StatusNotFound:
		return nil, fmt.Errorf("%s %s: %w", method, path, ErrAbsent)
	case status/100 != 2:
		return nil, fmt.Errorf("%s %s: HTTP %d: %s", method, path, status, reply)
	case reply == "":
		return &wire.Element{}, nil
	}
	return wire.Parse([]byte(reply))
}

// Get reads an object or a collection.
func (api API) Get(path string) (*wire.Element, error) { return api.Do(http.MethodGet, path, "") }
