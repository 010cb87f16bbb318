// Package protocol tests the provider through its RPCs, with package core in the CLI's place.
//
// The cases that also run on a real engine come from package cases, and the others from files named for their
// resource. Each goes through the conformance suite and the fault sweep. To try one resource:
//
//	go test ./acceptance/protocol -run '(Conformance|Sweep)/zvirt_disk$' -share 1
//
// A rig is a provider with a simulator. On it, a world holds one resource and an estate several. A fault that is aimed
// at a request is a blow, and a trial is one step of a life with one blow or two. What the sweep lets pass is all in
// limits_test.go.
package protocol
