package compute

import (
	"cmp"
	"regexp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

// rewriteTuning is what the engine makes of the tuning in a request, which is already merged over old into s.
func rewriteTuning(body *wire.Element, old model.Settings, s *model.Settings, isNew bool) {
	if body.Has("cpu/cpu_tune") && len(body.All("cpu/cpu_tune/vcpu_pins/vcpu_pin")) == 0 {
		s.Pins = nil
	}
	if isManual := len(s.Pins) > 0; s.PinningPolicy == "none" || s.PinningPolicy == "manual" {
		s.PinningPolicy = map[bool]string{true: "manual", false: "none"}[isManual]
	}
	if body.Has("rng_device") && !body.Has("rng_device/source") && !isNew {
		s.RNG = ""
	}
	if s.RNG == "hwrng" { // no cluster requires it
		s.RNG = old.RNG
	}
	if body.Has("display/type") {
		s.AlsoVNC = false
	}
	s.USB = s.USB && s.DisplayType != ""
}

var cpuSet = regexp.MustCompile(`^\^?\d+(-\d+)?(,\^?\d+(-\d+)?)*$`)

func checkPins(s *model.Settings) error {
	for i, pin := range s.Pins {
		isTwice := slices.ContainsFunc(s.Pins[:i], func(other model.Pin) bool { return other.VCPU == pin.VCPU })
		if err := cmp.Or(
			fault.When(s.PinningPolicy != "manual",
				fault.Invalid("~ Manual CPU pinning string is defined but the CPU Pinning Policy is not set to Manual")),
			fault.When(len(s.HostIDs) == 0, fault.Invalid("Cannot set host CPU pinning when a host is not selected")),
			fault.When(!cpuSet.MatchString(pin.CPUSet), fault.Invalid("CPU pinning format invalid.")),
			fault.When(isTwice, fault.Invalid("Cannot configure CPU pinning twice to the same vCPU.")),
			fault.When(pin.VCPU >= s.VCPUs(), fault.Invalid("CPU pinning validation failed - virtual CPU does not exist in vm.")),
		); err != nil {
			return err
		}
	}
	return nil
}

// checkNUMANodes validates the nodes that a VM with the settings s is to have.
func checkNUMANodes(c *rest.Call, nodes []*model.NUMANode, s *model.Settings) error {
	var memory int64
	taken := map[model.Indexed]bool{}
	for _, node := range nodes {
		memory += node.MemoryMiB
		if node.Index >= int64(len(nodes)) {
			return fault.Invalid("Expected a continuous sequence of 0-%d for %d numa nodes.", len(nodes)-1, len(nodes))
		}
		for _, cpu := range node.CPUs {
			if cpu.Index >= s.VCPUs() {
				return fault.Invalid("A NUMA node has an invalid CPU index: %d. Indexes must be between 0 and %d.", cpu.Index, s.VCPUs()-1)
			} else if taken[cpu] {
				return fault.Invalid("CPUs with the following indexes are assigned to two or more NUMA nodes: %d.", cpu.Index)
			}
			taken[cpu] = true
		}
		for _, pin := range node.HostNodes {
			if len(s.HostIDs) == 0 {
				return fault.Conflict("~ VM must be pinned to at least one host.")
			} else if pin.Index >= model.HostNUMANodes {
				return fault.Invalid("Host NUMA node with index %d does not exist for host '%s'.", pin.Index, c.Hosts[s.HostIDs[0]].Name)
			}
		}
	}
	return fault.When(memory > s.Memory/model.MiB,
		fault.Invalid("The NUMA nodes' total memory of %d exceeds the VM's total memory of %d.", memory, s.Memory/model.MiB))
}
