package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/wire"
)

const hostNICCount = 4

// hostNIC is an interface of a host: a physical one, or that of a VLAN on top of one.
type hostNIC struct {
	object
	host   *host
	parent *hostNIC
}

// hostNetwork is a network attachment: a network as a host has it.
type hostNetwork struct {
	object
	network *network
	nic     *hostNIC
}

func (h *host) newNIC(name string, parent *hostNIC) *hostNIC {
	id := uuid.NewSHA1(uuid.MustParse(h.id), []byte(name)).String()
	return &hostNIC{newObject(h.path()+"/nics", id, name), h, parent}
}

// device is the interface that carries the network.
func (a *hostNetwork) device() *hostNIC {
	if a.network.VLAN == nil {
		return a.nic
	}
	return a.nic.host.newNIC(fmt.Sprint(a.nic.Name, ".", *a.network.VLAN), a.nic)
}

func hostNetworksOf(h *host) []*hostNetwork { return h.networks }

func hostNICsOf(h *host) []*hostNIC {
	nics := slices.Clone(h.nics)
	for _, a := range h.networks {
		if a.network.VLAN != nil {
			nics = append(nics, a.device())
		}
	}
	return nics
}

func (n *hostNIC) carried() *hostNetwork {
	return first(n.host.networks, func(a *hostNetwork) bool { return a.device().id == n.id })
}

func (n *hostNIC) render(*call) *wire.Element {
	e := n.ref("host_nic").Set("name", n.Name).Set("boot_protocol", "none").Set("bridged", "false").Set("mtu", "1500")
	if a := n.carried(); a != nil {
		e.Set("bridged", fmt.Sprint(a.network.forVMs())).Set("mtu", fmt.Sprint(cmp.Or(a.network.MTU, 1500)))
		if e.Add(a.network.ref("network")); n.parent != nil {
			e.Set("base_interface", n.parent.Name).Set("vlan/@id", fmt.Sprint(*a.network.VLAN))
		}
	}
	if n.parent == nil {
		e.Set("mac/address", "02:00:00:00:0"+n.host.id[len(n.host.id)-1:]+":0"+strings.TrimPrefix(n.Name, "eth"))
		e.Set("status", "up")
	}
	return e.Set("speed", "10000000000").Add(n.host.ref("host"))
}

func (a *hostNetwork) render(*call) *wire.Element {
	return a.ref("network_attachment").Set("in_sync", "true").
		Add(a.nic.host.ref("host"), a.nic.ref("host_nic"), a.network.ref("network"))
}

func (h *host) attachmentOf(n *network) *hostNetwork {
	return first(h.networks, func(a *hostNetwork) bool { return a.network == n })
}

// missingNetworks names the networks of plugged NICs that the host lacks. It needs none of the SDN's.
func (h *host) missingNetworks(nics ...*nic) (names []string) {
	for _, n := range nics {
		if n.Plugged && n.profile != nil && !n.external() && h.attachmentOf(n.profile.network) == nil {
			names = append(names, n.profile.network.Name)
		}
	}
	return distinct(names)
}

func (h *host) attach(n *network, to *hostNIC) *hostNetwork {
	a := &hostNetwork{newObject(h.path()+"/networkattachments", "", ""), n, to}
	h.networks = append(h.networks, a)
	return a
}

// takes reports whether there is room for a network: only one may be untagged.
func (n *hostNIC) takes(wanted *network) bool { return wanted.VLAN != nil || n.carried() == nil }

func (c *call) addHostNetwork(h *host) error {
	ref, id, name := c.body.Find("network"), c.body.Get("host_nic/@id"), c.body.Get("host_nic/name")
	n, err := c.networksIn(h.cluster.dataCenter).referenced(ref)
	to := cmp.Or(byID(h.nics, id), byName(h.nics, name))
	switch {
	case err != nil:
		return invalid("Logical Network (id '%s') doesn't exist.", ref.Get("@id"))
	case id == "" && name == "":
		return invalid("~ The host network interface does not have name set.")
	case to == nil:
		return invalid("~ The host network interface (id %s, name %s) does not exist.", cmp.Or(id, "null"),
			cmp.Or(name, "null"))
	case h.cluster.attached(n) == nil:
		return errValidation
	case h.attachmentOf(n) != nil:
		return invalid("~ Network %s is already attached via attachment %s. "+
			"A new attachment cannot be used for the same network, please reuse the existing one.", n.Name,
			h.attachmentOf(n).id)
	case !to.takes(n):
		return conflict("~ At most one VLAN-untagged Logical Network is allowed on a NIC "+
			"(optionally in conjunction with several VLAN Logical Networks). "+
			"The following Network Interfaces violate that rule: \t%s.", to.Name)
	}
	return c.created(h.attach(n, to).render(c))
}

func (c *call) removeHostNetwork(h *host, a *hostNetwork) error {
	users := namesOf(h.vms.where(func(v *vm) bool {
		return slices.ContainsFunc(v.nics, func(n *nic) bool {
			return n.Plugged && n.profile != nil && n.profile.network == a.network
		})
	}))
	if len(users) > 0 {
		return conflict("~ The following Logical Network: ' %s' is being used by the following VM(s): ' %s' . "+
			"Please stop the VM(s) and try again.", a.network.Name, strings.Join(users, ", "))
	}
	h.networks = without(h.networks, a)
	c.startJob(h.Name)
	return c.complete()
}

// leaveCluster takes a network from a cluster and its hosts.
func (e *Engine) leaveCluster(n *network, cl *cluster) {
	cl.networks = without(cl.networks, cl.attached(n))
	for _, h := range e.hostsOf(cl) {
		h.networks = without(h.networks, h.attachmentOf(n))
	}
}

// spread gives a network to the hosts of its clusters, on the first interface that has room, or else on the last.
func (e *Engine) spread(n *network) {
	for _, h := range e.hosts {
		if n.externalID == "" && h.cluster.attached(n) != nil && h.attachmentOf(n) == nil {
			h.attach(n, cmp.Or(first(h.nics, func(to *hostNIC) bool { return to.takes(n) }), h.nics[hostNICCount-1]))
		}
	}
}

// PutOnHosts gives the network with that id or name to every host of the
// clusters that have it now. It reports whether there is such a network.
func (e *Engine) PutOnHosts(idOrName string) bool {
	defer e.lock()()
	n := e.networks.find(idOrName)
	if n != nil {
		e.spread(n)
	}
	return n != nil
}

// SetAutoHostNetworks makes hosts take each network that their cluster gets
// from now, as they do on a real engine whose networks and hosts have labels.
func (e *Engine) SetAutoHostNetworks(on bool) {
	defer e.lock()()
	e.config.AutoHostNetworks = on
}
