// Package harness gives a test a working directory, a CLI and a simulator of its own.
//
// The CLIs are TERRAFORM and TOFU from the environment, or those on PATH. Tests
// made with New are spread over the two; ZVIRT_TEST_CLI=terraform or tofu gives
// them all to one. Under -short they are skipped, unless they are [Essential].
//
// Package tf writes their manifests, and package byhand makes what they expect to find.
package harness
