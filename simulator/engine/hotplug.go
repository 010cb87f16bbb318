package engine

import (
	"cmp"
	"slices"
)

func (v *vm) checkHotPlug(wanted *Settings) error {
	added := wanted.Memory - v.config.Memory
	pending := v.next != nil && v.next.Memory != v.config.Memory
	hugePages := slices.ContainsFunc(v.config.CustomProperties, func(p Property) bool { return p.Name == "hugepages" })
	return cmp.Or(
		when(wanted.Sockets*wanted.Cores > hostCPUs, invalid("The requested number of vCPUs is not available on the host the VM is running on")),
		when(pending && wanted.Memory != v.next.Memory, invalid("Cannot hot change memory because memory next run configuration already exists.")),
		when(v.is(up) && added != 0, cmp.Or(
			when(hugePages, conflict("~ Memory hot set is not supported for virtual machines with huge pages.")),
			when(wanted.Memory > v.config.MaximumMemory, errAboveMaximum(wanted.Memory, v.config.MaximumMemory)),
			when(added > 0 && added%memoryStep != 0, invalid("~ Amount of added memory (%dMiB) is not dividable by %dMiB.", added/mib, memoryStep/mib)),
		)),
	)
}

// hotPlug changes what it can of a running VM. Its failures are only events.
func (c *call) hotPlug(v *vm, wanted *Settings) {
	now := &v.config
	now.LeaseDomainID = wanted.LeaseDomainID
	if v.is(up) {
		// These are commands of their own, so their events lack the request's correlation id.
		c.internalCall().hotPlugSockets(v, wanted)
		c.internalCall().hotPlugMemory(v, wanted.Memory-now.Memory)
	}
	if now.Memory == wanted.Memory || !v.is(up) {
		now.GuaranteedMemory = wanted.GuaranteedMemory
	}
	now.GuaranteedMemory = min(now.GuaranteedMemory, now.Memory)
}

func (c *call) hotPlugSockets(v *vm, wanted *Settings) {
	now := &v.config
	// With other cores or threads nothing is plugged, yet the new count shows.
	plugs := wanted.Sockets != now.Sockets && wanted.Cores == now.Cores && wanted.Threads == now.Threads
	if plugs && (c.guest(v).IgnoresHotPlug || wanted.Sockets < now.Sockets && !now.os().has(unplugsCPUs)) {
		c.alert(2034, v, "Failed to hot set number of CPUS to VM %s.")
		return
	}
	// The engine multiplies the added sockets by their size twice.
	charged := *now
	charged.Sockets += (wanted.Sockets - now.Sockets) * now.Cores * now.Threads
	if plugs && wanted.Sockets > now.Sockets && c.checkRunQuota(v, &charged) != nil {
		c.alert(2034, v, "Failed to hot set number of CPUS to VM %s. "+
			"Underlying error message: Cannot hot set cpus VM. "+noRoom)
		return
	}
	now.Sockets = wanted.Sockets
}

func (c *call) hotPlugMemory(v *vm, added int64) {
	before, grown := v.config.Memory, v.config
	grown.Memory += added
	switch {
	case added > 0 && c.checkRunQuota(v, &grown) != nil:
		c.alert(2040, v, "Failed to hot set memory to VM %s. "+
			"Underlying error message: Cannot hot set memory VM. "+noRoom)
		return
	case c.guest(v).IgnoresHotPlug:
	case added > 0:
		v.run.modules = append(v.run.modules, added)
		v.config.Memory += added
	default:
		// Only modules that were hot-plugged can be taken out.
		v.run.modules = slices.DeleteFunc(v.run.modules, func(size int64) bool {
			fits := v.config.Memory-size >= before+added
			if fits {
				v.config.Memory -= size
			}
			return fits
		})
	}
	if v.config.Memory == before && added > 0 {
		c.alert(2040, v, "Failed to hot set memory to VM %s.")
	} else if v.config.Memory == before && added < 0 {
		c.alert(2050, v, "Memory can't be hot unplugged from VM %s. No suitable memory device was found.")
	}
}
