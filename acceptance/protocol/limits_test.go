package protocol

import (
	"net/http"
	"path"
	"slices"
	"time"

	"terraform-provider-zvirt/simulator"
)

// This file holds all that the sweep lets pass. docs/guarantees.md states each as a limit.

// isDeletedUnseen reports whether a disk came to its VM when the VM's delete was already on its way.
// What happens between the provider's last read and its write cannot be seen.
func isDeletedUnseen(attached time.Time, requests []simulator.Request) bool {
	for _, r := range slices.Backward(requests) {
		if r.Method == http.MethodDelete && path.Dir(r.Path) == "/vms" {
			return !r.Time.After(attached)
		}
	}
	return false
}

// isKilledInFailedBoot reports whether the provider died while a boot failed.
// The launch has cleared the VM's stop reason, so nothing says that it should run.
func (r *rig) isKilledInFailedBoot(blows []blow, requests []simulator.Request) bool {
	at := slices.IndexFunc(blows, func(b blow) bool { return b.isAmong(failedTask) })
	if at < 0 || !r.IsDead() {
		return false
	}
	from := requests[min(blows[at].request, len(requests)):]
	doomed := slices.IndexFunc(from, isCommand)
	return doomed >= 0 && path.Base(from[doomed].Path) == "start"
}
