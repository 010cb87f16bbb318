package vm

import (
	"cmp"
	"slices"
	"strconv"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

const (
	none = "none"
	// Two values of cpu_pinning_policy. The engine shows manual exactly while there are pins, so models have none for it.
	manualPinning, resizingPinning = "manual", "resize_and_pin_numa"
	// hugePagesProperty is the custom property in which the engine keeps the page size, in KiB.
	hugePagesProperty = "hugepages"
)

func (m *Model) tuning() schema.Fields {
	const onHost = " Needs `placement_policy_host_ids`."
	return schema.Fields{
		schema.Attr(&m.Pinning, "cpu_pinning", "The host CPUs of each vCPU, as in `{ 0 = \"2\", 1 = \"4-7,^6\" }`."+onHost,
			schema.Unmanaged, restart, schema.Satisfies(isCPUSet, `must be host CPUs such as "2", "4-7" or "4-7,^6", with no spaces`)),
		schema.Attr(&m.PinningPolicy, "cpu_pinning_policy", "How the engine pins vCPUs by itself. "+
			"`none` and `manual` mean the same: it pins only what `cpu_pinning` says.",
			schema.OneOf(none, manualPinning, "dedicated", "isolate_threads", resizingPinning),
			schema.Canonical(withoutManual), schema.Unmanaged, schema.ClearsTo(none), restart),
		schema.Attr(&m.NUMANodes, "numa_nodes", "The virtual NUMA nodes, from node 0 on.", numaNodeSchema, schema.Unmanaged, whileOff),
		schema.Attr(&m.HugePages, "hugepages", "The size in bytes of the huge pages that back the memory: 2 MiB or 1 GiB, or 0 for none. "+
			"The host must have enough of them free.", schema.Unmanaged, restart,
			schema.Satisfies(isPageSize, "must be a number of bytes: 2 * 1024 * 1024, 1024 * 1024 * 1024, or 0")),
		schema.Attr(&m.HostDevices, "host_devices", "The host's devices that are passed to the VM, by names such as `pci_0000_03_00_0`. "+
			"Needs exactly one host in `placement_policy_host_ids`.", schema.Unmanaged, whileOff,
			schema.Matches(`[!-~]{1,255}`, "must be a device's name as the portal shows it, such as pci_0000_03_00_0 or usb_1_2")),
		schema.Attr(&m.Watchdog, "watchdog", "A card that acts when the guest stops answering it.", watchdogSchema,
			schema.Unmanaged, whileOff),
		schema.Attr(&m.RNGSource, "rng_source",
			"Where the guest's random numbers come from. `hwrng` needs a cluster that requires it of its hosts.",
			schema.OneOf(none, "urandom", "hwrng"), schema.Unmanaged, schema.ClearsTo(none), restart),
		schema.Attr(&m.Graphics, "graphics", "The protocols of the VM's consoles. `[]` makes it headless, and removing "+
			"the line gives it VNC.",
			schema.OneOf(compute.VNC, compute.SPICE), schema.Unmanaged, whileOff),
		schema.Attr(&m.Sound, "sound", "Whether the VM has a sound card.", schema.Unmanaged, restart),
		schema.Attr(&m.USB, "usb", "Whether the console can pass USB devices to the guest. Not on a headless VM.", schema.Unmanaged,
			restart),
		schema.Attr(&m.Stateless, "stateless", "Whether each shutdown discards all that was written to the VM's disks since its start. "+
			"Turning it off cannot wait for the next boot.", schema.Unmanaged, restart),
	}
}

func withoutManual(policy string) string {
	if policy == manualPinning {
		return none
	}
	return policy
}

func linkTuning(d mapping.Direction, m *Model, s *compute.Settings) {
	mapping.LinkOr(d, &m.PinningPolicy, &s.PinningPolicy, none)
	mapping.LinkOr(d, &m.USB, &s.USB, false)
	mapping.LinkOr(d, &m.Stateless, &s.Stateless, false)
	mapping.Link(d, &m.Sound, &s.Sound)
}

// observeTuning adds to m, which has the linked settings and the custom properties, those that need converting.
func observeTuning(m *Model, s compute.Settings) {
	m.PinningPolicy, m.HugePages = schema.Known(withoutManual(m.PinningPolicy.Get())), hugePagesIn(m.CustomProperties)
	m.Pinning = schema.MapOf[string](nil)
	for _, pin := range client.Value(s.Pinning).Pins {
		m.Pinning = m.Pinning.With(pin.VCPU, pin.CPUSet)
	}
	if m.RNGSource = schema.Known(cmp.Or(client.Value(s.RNG).Source, none)); !s.HasDevices() {
		m.RNGSource.SetUnknown()
	}
}

// requestTuning adds to a request the same settings of m, which is a part of goal.
func requestTuning(s *compute.Settings, m, goal Model) {
	if m.Pinning.IsKnown() {
		s.Pinning = &compute.Pinning{}
	}
	for _, vCPU := range m.Pinning.Keys() {
		s.Pinning.Pins = append(s.Pinning.Pins, compute.Pin{VCPU: vCPU, CPUSet: m.Pinning.Items()[vCPU]})
	}
	if m.PinningPolicy.Get() == none && len(goal.Pinning.Keys()) > 0 {
		s.PinningPolicy = new(manualPinning)
	}
	if source := m.RNGSource; source == schema.Known(none) {
		s.RNG = &compute.RNG{}
	} else if source.IsKnown() {
		s.RNG = &compute.RNG{Source: source.Get()}
	}
}

// Release 2.0.0 set huge pages through custom_properties, which still works. So either attribute can hold the page size.

func isPageSize(size int64) bool { return size == 0 || size == 2*format.MiB || size == 1024*format.MiB }

func hugePagesIn(properties schema.Map[string]) schema.Int {
	kib, _ := strconv.ParseInt(properties.Items()[hugePagesProperty], 10, 64) // absent is 0
	return schema.Known(kib * 1024)
}

func (m Model) hasHugePagesProperty() bool {
	return slices.Contains(m.CustomProperties.Keys(), hugePagesProperty)
}

// withHugePages returns goal with both attributes saying what the change asks for in one of them.
func withHugePages(c *lifecycle.Change[Model], goal Model) Model {
	switch asked := declared.Target(c.Prior, c.Planned).HugePages; {
	case !goal.CustomProperties.IsKnown():
	case c.Config.hasHugePagesProperty() || asked.IsNull():
		goal.HugePages = hugePagesIn(goal.CustomProperties)
	case goal.HugePages.Get() > 0:
		goal.CustomProperties = goal.CustomProperties.With(hugePagesProperty, strconv.FormatInt(goal.HugePages.Get()/1024, 10))
	case goal.HugePages.IsKnown():
		goal.CustomProperties = goal.CustomProperties.Without(hugePagesProperty)
	}
	return goal
}

// placeHugePages leaves the page size in the attribute in which the state has it, or in hugepages for an import.
func placeHugePages(m *Model, r *lifecycle.Read[Model]) {
	switch {
	case r.Prior.HugePages.IsNull() && (r.Prior.hasHugePagesProperty() || r.Fill != schema.FillAll):
		m.HugePages = schema.Int{}
	case isPageSize(m.HugePages.Get()) && !r.Prior.hasHugePagesProperty():
		m.CustomProperties = m.CustomProperties.Without(hugePagesProperty)
	}
}
