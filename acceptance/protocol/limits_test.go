package protocol

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// This file holds all that the sweep lets pass. docs/guarantees.md states each as a limit.

// atLimit is the tally's name for the trials that are checked only up to a limit.
const atLimit = "of all these met a stated limit"

// isDeletedUnseen reports whether a disk came to its VM when the VM's delete was already on its way.
// What happens between the provider's last read and its write cannot be seen.
func isDeletedUnseen(a actor, requests []simulator.Request) bool {
	for _, r := range slices.Backward(requests) {
		if deletesVM(r) && r.Path == a.attachedTo {
			return !r.Time.After(a.attachedAt)
		}
	}
	return false
}

func deletesVM(r simulator.Request) bool {
	return r.Method == http.MethodDelete && path.Dir(r.Path) == "/vms"
}

// isLeftByFailedCleanUp reports whether the engine deleted a VM and failed to delete its disk, and the provider then died, or
// failed at that too and said so. The disk then stays, and no state holds it.
func isLeftByFailedCleanUp(hits []hit, d core.Diagnostics) bool {
	return len(hits) == 2 && hits[0].isAmong(failedTask) && deletesVM(hits[0].request) &&
		(hits[1].isAmong(deaths...) || !hits[1].passing && strings.Contains(d.String(), "A disk may be left behind"))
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

// isNotRetried is for an empty 404 from a host's image service. It may fail the apply, and all else must still hold.
func (h hit) isNotRetried() bool {
	return h.isAmong(emptyNotFound) && strings.HasPrefix(h.request.Path, engine.ImagePath)
}

// isPortUndone is for a rewrite of an SDN port just after the provider has set it: by someone's migration, or by an earlier
// attempt of its own that lands late. The apply says that its change did not hold. All else must still hold.
func (h hit) isPortUndone(d core.Diagnostics) bool {
	isLate := h.isAmong(lateWrite) && path.Dir(h.request.Path) == "/v2.0/ports"
	return (isLate || h.isAmong(migrating)) && strings.Contains(d.String(),
		"changing nic: the engine accepted the change but did not make it")
}

// isEditTakenForDrift reports whether a disk or a VM has outlived the provider that was to replace it, given what the next plan
// says. Without private state that edit cannot be told from drift, so the plan only warns, and it takes -replace to go on.
func isEditTakenForDrift(blows []blow, survivor core.Resource, next core.Diagnostics) bool {
	attribute := map[string]string{"zvirt_disk": "format", "zvirt_vm": "clone"}[survivor.Type]
	return slices.ContainsFunc(blows, func(b blow) bool { return b.isAmong(providerDeath) }) && isWarnedOf(attribute, next)
}

// isAdoptedWithNamesake reports whether the provider died in a create that had attached the predecessor's data disk. The estate
// calls that like the template's, so the adopted VM owns neither, and its destroy keeps both.
func isAdoptedWithNamesake(hits []hit, requests []simulator.Request) bool {
	posts := func(collection string) int {
		return slices.IndexFunc(requests, func(r simulator.Request) bool {
			return r.Method == http.MethodPost && path.Base(r.Path) == collection
		})
	}
	dies := slices.ContainsFunc(hits, func(h hit) bool { return h.isAmong(deaths...) })
	return dies && posts("vms") >= 0 && posts("diskattachments") > posts("vms")
}

// isStagedCopyKept reports whether someone's snapshot has locked a VM as it went down, so that the engine kept what was staged.
// The VM runs with those settings all the same.
func isStagedCopyKept(hits []hit, vms []engine.VM) bool {
	return slices.ContainsFunc(hits, func(h hit) bool { return h.isAmong(snapshotting) }) &&
		slices.ContainsFunc(vms, func(vm engine.VM) bool { return vm.NextRun != nil && vm.NextRun.Cores == vm.Cores })
}

// leftOutOfPool returns the path of a VM that has left its pool to be deleted, if the provider then died, or failed and said so.
func (r *rig) leftOutOfPool(requests []simulator.Request, d core.Diagnostics) string {
	for _, request := range requests {
		vmPath, action := path.Split(request.Path)
		if action != "detach" {
			continue
		}
		vm := r.Sim.Do(http.MethodGet, path.Clean(vmPath), "")
		if vm.Status == http.StatusOK && !vm.Has("vm_pool") && (r.IsDead() || strings.Contains(d.String(), "left the pool")) {
			return path.Clean(vmPath)
		}
	}
	return ""
}

// hasCopiedActorsDisk reports whether a disk came to a VM in time to be copied with it, as is right.
func (e *estate) hasCopiedActorsDisk() bool {
	original, exists := e.Sim.Disk(e.local(actorsDisk))
	return exists && slices.ContainsFunc(e.Sim.Disks(), func(disk engine.Disk) bool {
		return disk.ID != original.ID && disk.Alias == original.Alias && strings.HasPrefix(disk.Description, "Copied")
	})
}
