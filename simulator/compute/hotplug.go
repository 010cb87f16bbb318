package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

func checkHotPlug(v *model.VM, wanted *model.Settings) error {
	added := wanted.Memory - v.Config.Memory
	pending := v.Next != nil && v.Next.Memory != v.Config.Memory
	hugePages := slices.ContainsFunc(v.Config.CustomProperties, func(p model.Property) bool { return p.Name == "hugepages" })
	return cmp.Or(
		fault.When(wanted.Sockets*wanted.Cores > model.HostCPUs,
			fault.Invalid("The requested number of vCPUs is not available on the host the VM is running on")),
		fault.When(wanted.Sockets != v.Config.Sockets && v.Config.PinningPolicy == "dedicated",
			fault.Invalid("Hot plugging a CPU is not supported with the CPU pinning policy DEDICATED.")),
		fault.When(pending && wanted.Memory != v.Next.Memory,
			fault.Invalid("Cannot hot change memory because memory next run configuration already exists.")),
		fault.When(v.Is(model.VMUp) && added != 0, cmp.Or(
			fault.When(hugePages, fault.Conflict("~ Memory hot set is not supported for virtual machines with huge pages.")),
			fault.When(wanted.Memory > v.Config.MaximumMemory, errAboveMaximum(wanted.Memory, v.Config.MaximumMemory)),
			fault.When(added > 0 && added%memoryStep != 0,
				fault.Invalid("~ Amount of added memory (%dMiB) is not dividable by %dMiB.", added/model.MiB, memoryStep/model.MiB)),
		)),
	)
}

// hotPlug changes what it can of a running VM. Its failures are only events.
func hotPlug(c *rest.Call, v *model.VM, wanted *model.Settings) {
	now := &v.Config
	now.LeaseDomainID = wanted.LeaseDomainID
	if v.Is(model.VMUp) {
		// These are commands of their own, so their events lack the request's correlation id.
		hotPlugSockets(c.Internal(), v, wanted)
		hotPlugMemory(c.Internal(), v, wanted.Memory-now.Memory)
	}
	if now.Memory == wanted.Memory || !v.Is(model.VMUp) {
		now.GuaranteedMemory = wanted.GuaranteedMemory
	}
	now.GuaranteedMemory = min(now.GuaranteedMemory, now.Memory)
}

func hotPlugSockets(c *rest.Call, v *model.VM, wanted *model.Settings) {
	now := &v.Config
	// With other cores or threads nothing is plugged, yet the new count shows.
	plugs := wanted.Sockets != now.Sockets && wanted.Cores == now.Cores && wanted.Threads == now.Threads
	if plugs && (c.Guest(v).IgnoresHotPlug || wanted.Sockets < now.Sockets && !now.OS().Has(model.UnplugsCPUs)) {
		c.Alert(2034, v, "Failed to hot set number of CPUS to VM %s.")
		return
	}
	// The engine multiplies the added sockets by their size twice.
	charged := *now
	charged.Sockets += (wanted.Sockets - now.Sockets) * now.Cores * now.Threads
	if plugs && wanted.Sockets > now.Sockets && access.CheckRunQuota(c, v, &charged) != nil {
		c.Alert(2034, v, "Failed to hot set number of CPUS to VM %s. "+
			"Underlying error message: Cannot hot set cpus VM. "+access.NoRoomInQuota)
		return
	}
	now.Sockets = wanted.Sockets
}

func hotPlugMemory(c *rest.Call, v *model.VM, added int64) {
	before, grown := v.Config.Memory, v.Config
	grown.Memory += added
	switch {
	case added > 0 && access.CheckRunQuota(c, v, &grown) != nil:
		c.Alert(2040, v, "Failed to hot set memory to VM %s. "+
			"Underlying error message: Cannot hot set memory VM. "+access.NoRoomInQuota)
		return
	case c.Guest(v).IgnoresHotPlug:
	case added > 0:
		v.Run.Modules = append(v.Run.Modules, added)
		v.Config.Memory += added
	default:
		// Only modules that were hot-plugged can be taken out.
		v.Run.Modules = slices.DeleteFunc(v.Run.Modules, func(size int64) bool {
			fits := v.Config.Memory-size >= before+added
			if fits {
				v.Config.Memory -= size
			}
			return fits
		})
	}
	if v.Config.Memory == before && added > 0 {
		c.Alert(2040, v, "Failed to hot set memory to VM %s.")
	} else if v.Config.Memory == before && added < 0 {
		c.Alert(2050, v, "Memory can't be hot unplugged from VM %s. No suitable memory device was found.")
	}
}
