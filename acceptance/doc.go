// Package acceptance holds the tests of the provider as a whole.
//
// These drive the real CLIs against the simulator, through package harness:
//
//   - compute, storage, network, sdn, access and site test one domain each;
//   - provider, adoption, migration, resilience, examples, mocks and install test what crosses domains.
//
// Package protocol makes the CLI's calls itself, through package core, to check each plan and to break each request.
// It checks each state against what package truth reads from the simulator.
// Packages live and contract also run on a real engine. Package cases holds the tables that several suites share,
// package edits the edits that live makes to resources that use each other, and package bench the benchmarks.
package acceptance
