package provision

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
	"terraform-provider-zvirt/simulator/wire"
)

// wiring is a copy of a host's interfaces and networks, which a request changes before any of it is judged.
type wiring struct {
	*rest.Call
	host     *model.Host
	nics     []*model.HostNIC
	networks []*model.HostNetwork
}

func setUpNetworks(c *rest.Call, h *model.Host) error {
	w := &wiring{Call: c, host: h, nics: slices.Clone(h.NICs), networks: slices.Clone(h.Networks)}
	for _, step := range []struct {
		path string
		do   func(*wire.Element) error
	}{
		{"removed_network_attachments/network_attachment", w.removeNetwork}, {"modified_bonds/host_nic", w.putBond},
		{"modified_network_attachments/network_attachment", w.putNetwork}, {"removed_bonds/host_nic", w.removeBond},
	} {
		for _, e := range c.Body.All(step.path) {
			if err := step.do(e); err != nil {
				return err
			}
		}
	}
	if err := w.check(); err != nil {
		return err
	}
	c.StartJob(h.Name)
	h.NICs, h.Networks, h.Unsaved = w.nics, w.networks, c.Body.Get("commit_on_success") != "true"
	for _, a := range h.Networks {
		if a.NIC = model.ByName(h.NICs, a.NIC.Name); w.synchronizes(a) {
			a.Actual = a.Wanted
		}
	}
	if c.ReviewNetworks(h.Cluster); h.Status == model.HostUp && h.LacksRequired() {
		h.Status, h.StatusDetail = model.HostNonOperational, "network_unreachable"
		_ = compute.Evacuate(c, h, func() {}) // VMs that have nowhere to go stay
	}
	return c.Complete()
}

func (w *wiring) synchronizes(a *model.HostNetwork) bool {
	return slices.ContainsFunc(w.Body.All("synchronized_network_attachments/network_attachment"), func(e *wire.Element) bool {
		return e.ID == a.ID
	})
}

func (w *wiring) nic(ref *wire.Element) (*model.HostNIC, error) {
	id, name := ref.Get("@id"), ref.Get("name")
	nic := cmp.Or(model.ByID(w.nics, id), model.ByName(w.nics, name))
	return nic, fault.When(nic == nil,
		fault.Invalid("~ The host network interface (id %s, name %s) does not exist.", cmp.Or(id, "null"), cmp.Or(name, "null")))
}

func (w *wiring) on(nic *model.HostNIC) []*model.HostNetwork {
	return pick.All(w.networks, func(a *model.HostNetwork) bool { return a.NIC.Name == nic.Name })
}

func (w *wiring) removeNetwork(e *wire.Element) error {
	a := model.ByID(w.networks, e.ID)
	if a == nil {
		return fault.Invalid("~ The following Network Attachment(s) do not exist: %s", e.ID)
	}
	w.networks = pick.Without(w.networks, a)
	return cmp.Or(site.CheckUnusedOn(w.host, a.Network),
		fault.When(a.Network.Management, fault.Invalid("The Management Network ('%s') is mandatory and cannot be removed.",
			a.Network.Name)))
}

func (w *wiring) putNetwork(e *wire.Element) error {
	n, err := w.NetworksIn(w.host.Cluster.DataCenter).Referenced(e.Find("network"))
	if err != nil || w.host.Cluster.Attached(n) == nil {
		return fault.Invalid("Logical Network (id '%s') doesn't exist.", e.Get("network/@id"))
	}
	nic, err := w.nic(e.Find("host_nic"))
	if err != nil {
		return err
	}
	a := w.host.NewNetwork(n, nic)
	if old := w.host.AttachmentOf(n); old != nil {
		if !old.InSync() && !w.synchronizes(old) {
			return fault.Conflict("~ The following Network definitions on the Network Interface are different than those on the "+
				"Logical Network. Please synchronize the Network Interface before editing networks: %s", n.Name)
		}
		a.Object, a.Wanted, w.networks = old.Object, old.Wanted, pick.Without(w.networks, old)
	}
	if e.Has("ip_address_assignments") {
		a.Wanted = model.NoAddresses
	}
	for _, given := range e.All("ip_address_assignments/ip_address_assignment") {
		assignment := model.Assignment{Version: "v4"}
		if err := rest.Merge(given, &assignment); err != nil {
			return err
		} else if assignment.Method == "static" && assignment.Address == "" {
			return fault.Invalid("Insufficient ip configuration of Network attachment for network %s.", n.Name)
		}
		a.Wanted[slices.Index([]string{"v4", "v6"}, assignment.Version)] = assignment
	}
	a.Actual, w.networks = a.Wanted, append(w.networks, a)
	hasRole := len(w.host.Cluster.Attached(n).Roles) > 0
	return cmp.Or(
		fault.When(hasRole && a.Wanted == model.NoAddresses,
			fault.Conflict("~ Role (migration/display/gluster/default-route) network '%s' has no boot protocol assigned.", n.Name)),
		fault.When(slices.ContainsFunc(w.host.Unmanaged, func(u *model.HostNetwork) bool { return u.NIC.Name == nic.Name }),
			fault.Invalid("Cannot add network %s to network interface %s. Network interface has an unmanaged network attached.",
				n.Name, nic.Name)))
}

func (w *wiring) putBond(e *wire.Element) error {
	bond := w.host.NewNIC(e.Get("name"), nil)
	for _, option := range e.All("bonding/options/option") {
		bond.Options = append(bond.Options, model.Option{Name: option.Get("name"), Value: option.Get("value")})
	}
	for _, ref := range e.All("bonding/slaves/host_nic") {
		member, err := w.nic(ref)
		if err != nil {
			return err
		}
		bond.Members = append(bond.Members, member)
	}
	w.nics = append(pick.Without(w.nics, model.ByName(w.nics, bond.Name)), bond)
	return cmp.Or(
		fault.When(!strings.HasPrefix(bond.Name, "bond"), fault.Invalid("Bond name '%s' does not follow naming criteria.", bond.Name)),
		fault.When(len(bond.Members) < 2, fault.Invalid("~ The following bonds consist of less than two Network Interfaces: %s",
			bond.Name)))
}

func (w *wiring) removeBond(e *wire.Element) error {
	bond, err := w.nic(e)
	if err != nil {
		return err
	}
	w.nics = pick.Without(w.nics, bond)
	return fault.When(w.on(bond) != nil, fault.Conflict("Cannot remove bond %s, because it's used by Network Attachments: %s",
		bond.Name, strings.Join(model.IDsOf(w.on(bond)), ", ")))
}

// check judges the result as a whole, so that one request can move a network off an interface that it bonds.
func (w *wiring) check() error {
	for _, nic := range w.nics {
		carried := w.on(nic)
		if len(pick.All(carried, func(a *model.HostNetwork) bool { return a.Network.VLAN == nil })) > 1 {
			return site.ErrSecondUntagged(nic)
		}
		for _, member := range nic.Members {
			if w.on(member) != nil {
				return fault.Conflict("~ Network Interface '%s' cannot become slave, there's network attached to it.", member.Name)
			}
		}
		breaksBridges := func(o model.Option) bool {
			return o.Name == "mode" && slices.Contains([]string{"0", "5", "6"}, o.Value)
		}
		isForVMs := func(a *model.HostNetwork) bool { return a.Network.ForVMs() }
		if slices.ContainsFunc(nic.Options, breaksBridges) && slices.ContainsFunc(carried, isForVMs) {
			return fault.Invalid("~ VM networks cannot be attached to bonds in mode 0, 5 or 6.")
		}
	}
	return nil
}

func listUnmanagedNetworks(c *rest.Call, h *model.Host) error {
	return rest.ShowEach(c, "unmanaged_networks", h.Unmanaged, func(a *model.HostNetwork) *wire.Element {
		return wire.New("unmanaged_network", a.NIC.Ref("host_nic")).Set("@id", a.ID).Set("name", a.Network.VDSMName())
	})
}

func removeUnmanagedNetwork(c *rest.Call, h *model.Host, a *model.HostNetwork) error {
	h.Unmanaged = pick.Without(h.Unmanaged, a)
	return c.Complete()
}

func unmanagedOf(h *model.Host) []*model.HostNetwork { return h.Unmanaged }

// findWiring gives a new host the bonds and networks that its machine had when it was last removed.
func findWiring(h, former *model.Host) {
	for _, bond := range pick.All(former.NICs, func(nic *model.HostNIC) bool { return nic.Members != nil }) {
		found := h.NewNIC(bond.Name, nil)
		for _, member := range bond.Members {
			found.Members = append(found.Members, model.ByName(h.NICs, member.Name))
		}
		found.Options, h.NICs = bond.Options, append(h.NICs, found)
	}
	for _, a := range slices.Concat(former.Networks, former.Unmanaged) {
		found := h.NewNetwork(a.Network, model.ByName(h.NICs, a.NIC.Name))
		found.Wanted, found.Actual = a.Actual, a.Actual
		isSame := func(other *model.ClusterNetwork) bool { return other.Network.VDSMName() == a.Network.VDSMName() }
		if known := pick.First(h.Cluster.Networks, isSame); known != nil {
			found.Network, h.Networks = known.Network, append(h.Networks, found)
		} else {
			h.Unmanaged = append(h.Unmanaged, found)
		}
	}
}
