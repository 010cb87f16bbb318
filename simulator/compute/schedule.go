package compute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
)

// schedule picks the best of the candidates that can run v.
func schedule(store *model.Store, v *model.VM, candidates []*model.Host) (*model.Host, error) {
	var fitting []*model.Host
	var reasons strings.Builder
	for _, h := range candidates {
		if h.Status != model.HostUp {
			continue
		}
		if name := rejectingFilter(store, v, h); name != "" {
			fmt.Fprintf(&reasons, ", The host %s did not satisfy internal filter %s.", h.Name, name)
		} else {
			fitting = append(fitting, h)
		}
	}
	if fitting == nil {
		return nil, fault.Conflict("~ There is no host that satisfies current scheduling constraints. "+
			"See below for details:%s", reasons.String())
	}
	return slices.MinFunc(fitting, func(a, b *model.Host) int {
		return cmp.Or(penalty(store, v, a)-penalty(store, v, b), len(a.VMs)-len(b.VMs))
	}), nil
}

func rejectingFilter(store *model.Store, v *model.VM, h *model.Host) string {
	switch {
	case !allowsHost(&v.Config, h):
		return "PinToHost"
	case v.Config.Sockets*v.Config.Cores > model.HostCPUs:
		return "CPU"
	case v.Config.Memory > h.FreeMemory():
		return "Memory"
	case h.MissingNetworks(v.NICs...) != nil:
		return "Network because network(s) " + strings.Join(h.MissingNetworks(v.NICs...), ", ") + " are missing"
	case breaksAffinity(store, v, h, true):
		return "VmAffinityGroups"
	}
	return ""
}

// penalty counts the preferences that running v on h goes against.
func penalty(store *model.Store, v *model.VM, h *model.Host) (n int) {
	if !slices.Contains(v.Config.HostIDs, h.ID) {
		n++
	}
	if breaksAffinity(store, v, h, false) {
		n++
	}
	return n
}
