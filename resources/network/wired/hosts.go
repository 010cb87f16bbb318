package wired

import (
	"terraform-provider-zvirt/resources/lifecycle"
)

// What this run has planned for the interfaces of hosts.
var (
	// ComesToHosts holds the networks that are put on some host.
	ComesToHosts lifecycle.Facts[string, bool]
	// LeavesHost holds the ids of a host and of a network that is taken off it.
	LeavesHost lifecycle.Facts[[2]string, bool]
	// IsPlannedBond holds the names of the bonds that are made or changed.
	IsPlannedBond lifecycle.Facts[string, bool]
)
