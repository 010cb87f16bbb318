// Package protocol tests the provider through its RPCs, with package core in the CLI's place.
//
// The cases that also run on a real engine come from package cases, and the others from files named for their
// resource. Each goes through the conformance suite and the fault sweep. To try one resource:
//
//	go test ./acceptance/protocol -run '(Conformance|Sweep)/zvirt_disk$'
package protocol
