// Package compute simulates VMs, with their power, NICs, CDs and snapshots, and templates and affinity groups.
// Its endpoints are listed in routes.go.
package compute
