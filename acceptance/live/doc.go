// Package live holds the acceptance tests that also run against a real engine:
// they need no faults, and look at the engine only through its API.
//
// With -live, which `make test-live` gives, the engine is the one in ZVIRT_URL.
// Without it, it is a simulator, whatever the environment says.
package live
