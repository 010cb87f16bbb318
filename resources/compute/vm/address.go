package vm

import (
	"net/netip"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// family tells the addresses of IPv4, or of IPv6.
type family func(netip.Addr) bool

func (f family) has(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && f(address)
}

// ownAddresses are ipv4_address and ipv6_address.
var ownAddresses = []struct {
	family
	in func(*Model) *schema.String
}{
	{netip.Addr.Is4, func(m *Model) *schema.String { return &m.IPv4Address }},
	{netip.Addr.Is6, func(m *Model) *schema.String { return &m.IPv6Address }},
}

// addressesOf has a stable order: IPv4 first, and then as the names of the NICs are given.
func addressesOf(nics []compute.NIC, names []string) (addresses []netip.Addr) {
	for _, name := range names {
		if i := slices.IndexFunc(nics, func(nic compute.NIC) bool { return client.Value(nic.Name) == name }); i >= 0 {
			addresses = append(addresses, nics[i].Addresses()...)
		}
	}
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return addresses
}

func addressList(addresses []netip.Addr) schema.List[string] {
	texts := make([]string, len(addresses))
	for i, address := range addresses {
		texts[i] = address.String()
	}
	return schema.ListOf(texts)
}

// nicOrder puts the NICs that a manifest has named first, so that none that turns up later takes their place.
func (m Model) nicOrder() []string {
	return append(without(m.NICs.Keys(), m.memo.OtherNICs...), m.memo.OtherNICs...)
}

// fixedAddress returns a NIC's fixed_ip, if that is of the family or may be.
func (m Model) fixedAddress(name string, f family) schema.String {
	nic := m.NICs.Get()[name]
	port := nic.Get().Port
	switch fixed := port.Get().FixedIP; {
	case m.NICs.IsUnknown(), nic.IsUnknown(), port.IsUnknown(), fixed.IsUnknown(), fixed.Get().Address.IsUnknown():
		return schema.Unknown[string]()
	case f.has(fixed.Get().Address.Get()):
		return fixed.Get().Address
	default:
		return schema.String{}
	}
}

// staticAddresses lists those that the initialization gives the guest. Which NIC gets each is up to the guest.
func (m Model) staticAddresses() (addresses []string) {
	for _, nic := range m.Initialization.Get().NICs.Items() {
		addresses = append(addresses, nic.Address.Get(), nic.IPv6Address.Get())
	}
	return slices.Sorted(slices.Values(without(addresses, "")))
}

// observeAddresses needs m to have all of the VM's NICs still, with their ports.
func observeAddresses(m *Model, vm *compute.VM, r *lifecycle.Read[Model]) {
	order, prior := m.nicOrder(), r.Prior
	m.IPAddresses = addressList(addressesOf(vm.NICs.All(), order))
	name := first(order)
	managesFixed := r.Fill != schema.FillNone || prior.NICs.Items()[name].Port.Get().FixedIP.IsKnown()
	for _, own := range ownAddresses {
		fixed := m.fixedAddress(name, own.family)
		if fixed.IsUnknown() { // the port was not read
			fixed = prior.fixedAddress(name, own.family)
		}
		if *own.in(m) = fixed; !managesFixed || !fixed.IsKnown() {
			*own.in(m) = m.NICs.Items()[name].reported(own.family, append(prior.staticAddresses(), own.in(&prior).Get())...)
		}
	}
}

// reported returns an address that the guest reports for the NIC: the first of preferred that it has, or else the lowest.
func (n NIC) reported(f family, preferred ...string) schema.String {
	all := slices.DeleteFunc(n.IPAddresses.Items(), func(address string) bool { return !f.has(address) })
	return schema.NonZero(first(append(only(preferred, all...), all...)))
}

// planAddresses opens the addresses that a change can move, and no others. unsettled means that the guest will report them anew.
func planAddresses(p *lifecycle.Plan[Model], unsettled bool) {
	edited, order := editedNICs(&p.Change), p.Planned.NICs.Keys()
	if p.Planned.KeepOtherNICs.Or(true) {
		order = union(order, without(p.Prior.nicOrder(), nicNames.dropped(&p.Change)...)...)
	}
	was, will := first(p.Prior.nicOrder()), first(order)
	mayLoseFirst := p.Planned.KeepOtherNICs.IsUnknown() && len(p.Planned.NICs.Keys()) == 0
	if unsettled || len(edited) > 0 || was != will || p.Planned.NICs.IsUnknown() || mayLoseFirst {
		p.Planned.IPAddresses.SetUnknown()
	}
	for name, nic := range p.Planned.NICs.Items() {
		if _, isEdited := edited[name]; isEdited || unsettled {
			nic.IPAddresses.SetUnknown()
			nic.Synced.SetUnknown()
			p.Planned.NICs = p.Planned.NICs.With(name, nic)
		}
	}

	_, isEdited := edited[will]
	mayHaveNIC := will != "" || p.Planned.KeepOtherNICs.Or(true)
	moves := was != will || mayLoseFirst || mayHaveNIC && (unsettled || isEdited || changesStaticAddresses(&p.Change))
	for _, own := range ownAddresses {
		before, after := p.Prior.fixedAddress(was, own.family), p.Planned.fixedAddress(will, own.family)
		switch planned := own.in(&p.Planned); {
		case !after.IsNull() && after != before:
			*planned = after
		case after.IsNull() && (moves || before.IsKnown()):
			planned.SetUnknown()
		case after.IsNull() && p.Operation == lifecycle.Create:
			*planned = schema.String{}
		}
	}
}

func changesStaticAddresses(c *lifecycle.Change[Model]) bool {
	planned := c.Planned.Initialization
	return planned.IsUnknown() || initializationSchema.Unknown(planned.Get()).Has(initializationAttr.NICs) ||
		!slices.Equal(c.Prior.staticAddresses(), c.Planned.staticAddresses())
}
