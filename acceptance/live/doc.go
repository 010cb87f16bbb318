// Package live holds the acceptance tests that also run against a real engine:
// they need no faults, and look at the engine only through its API. Most of their
// cases come from package cases. After each apply the plan must be empty, and each
// VM must have changed and restarted only as its plan said.
//
// With -live, which `make test-live` gives, the engine is the one in ZVIRT_URL.
// Without it, it is a simulator, whatever the environment says.
package live
