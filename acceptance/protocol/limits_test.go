package protocol

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// This file holds all that the sweep lets pass. docs/guarantees.md states each as a limit.

// atLimit is the tally's name for the trials that are checked only up to a limit.
const atLimit = "of all these met a stated limit"

// isDeletedUnseen reports whether a disk came to its VM when the VM's delete was already on its way.
// What happens between the provider's last read and its write cannot be seen.
func isDeletedUnseen(attached time.Time, requests []simulator.Request) bool {
	for _, r := range slices.Backward(requests) {
		if deletesVM(r) {
			return !r.Time.After(attached)
		}
	}
	return false
}

func deletesVM(r simulator.Request) bool {
	return r.Method == http.MethodDelete && path.Dir(r.Path) == "/vms"
}

// isKilledInFailedCleanUp reports whether the provider died after the engine had deleted a VM and failed to delete its disk.
// The disk then stays, and no state holds it.
func isKilledInFailedCleanUp(hits []hit) bool {
	return len(hits) == 2 && hits[0].isAmong(failedTask) && deletesVM(hits[0].request) && hits[1].isAmong(deaths...)
}

// isKilledInFailedFirstBoot reports whether the provider died while a new VM failed to boot. Adoption takes that VM for
// one that has run, and leaves it off.
func isKilledInFailedFirstBoot(hits []hit, ranBefore []engine.VM) bool {
	if len(hits) != 2 || !hits[0].isAmong(failedTask) || !hits[1].isAmong(deaths...) {
		return false
	}
	vmPath, action := path.Split(hits[0].request.Path)
	return action == "start" && !slices.ContainsFunc(ranBefore, func(vm engine.VM) bool { return vm.ID == path.Base(vmPath) })
}

// isKilledBeforePortSecurity reports whether a VM's create died right after it had made an SDN port anew. The port then
// lacks the security of the one that it replaces, and after adoption no plan shows that unless the manifest asks for it.
func isKilledBeforePortSecurity(b blow, killed core.Plan, request simulator.Request) bool {
	return b.isAmong(deaths...) && killed.Action == core.Create && killed.Prior.Type == "zvirt_vm" && request.String() == "POST /v2.0/ports"
}

// isNotRetried is for an empty 404 from a host's image service. It may fail the apply, and all else must still hold.
func (h hit) isNotRetried() bool {
	return h.isAmong(emptyNotFound) && strings.HasPrefix(h.request.Path, engine.ImagePath)
}

// isEditTakenForDrift reports whether a disk or a VM has outlived the provider that was to replace it, given what the next plan
// says. Without private state that edit cannot be told from drift, so the plan only warns, and it takes -replace to go on.
func isEditTakenForDrift(blows []blow, survivor core.Resource, next core.Diagnostics) bool {
	attribute := map[string]string{"zvirt_disk": "format", "zvirt_vm": "clone"}[survivor.Type]
	return slices.ContainsFunc(blows, func(b blow) bool { return b.isAmong(providerDeath) }) && isWarnedOf(attribute, next)
}
