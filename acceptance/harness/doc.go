// Package harness gives a test a working directory, a CLI and a simulator of its own.
//
// The CLIs are TERRAFORM and TOFU from the environment, or those on PATH. Tests
// made with New are spread over the two; ZVIRT_TEST_CLI=terraform or tofu gives
// them all to one.
package harness
