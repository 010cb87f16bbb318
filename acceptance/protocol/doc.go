// Package protocol tests the provider through its RPCs, with package core in the CLI's place.
//
// Each resource has a file of cases, named for it, and each case goes through the
// conformance suite and the fault sweep. See Case in case_test.go. To try one resource:
//
//	go test ./acceptance/protocol -run '(Conformance|Sweep)/zvirt_disk$'
package protocol
