// Package power tells the resources that depend on a VM what a plan does to its power.
package power

import "terraform-provider-zvirt/resources/lifecycle"

// Stops holds the ids of the VMs that this run has planned to stop, and to leave off.
var Stops lifecycle.Facts[string, bool]

// Starts holds the ids of those that it has planned to start, or to resume.
var Starts lifecycle.Facts[string, bool]
