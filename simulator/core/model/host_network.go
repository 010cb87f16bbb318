package model

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

const HostNICCount = 4

// HostNIC is an interface of a host: a physical one, a bond, or that of a VLAN on top of one.
type HostNIC struct {
	Object
	host   *Host
	parent *HostNIC
	// Members and Options make it a bond.
	Members []*HostNIC
	Options []Option
}

// Assignment is how a host gets its address of one IP version.
type Assignment struct {
	Method  string `api:"assignment_method" enum:"none static dhcp autoconf poly_dhcp_autoconf"`
	Address string `api:"ip/address,omitempty"`
	Gateway string `api:"ip/gateway,omitempty"`
	Netmask string `api:"ip/netmask,omitempty"`
	Version string `api:"ip/version" enum:"v4 v6"`
}

// Addressing is a host's IPv4 and IPv6 assignments in one network.
type Addressing [2]Assignment

var NoAddresses = Addressing{{Method: "none", Version: "v4"}, {Method: "none", Version: "v6"}}

// HostNetwork is a network attachment: a network as a host has it.
type HostNetwork struct {
	Object
	Network *Network
	NIC     *HostNIC
	// Wanted is what the engine has stored, and Actual what the host reports.
	Wanted, Actual Addressing
	// ByLabel means that it leaves the host when it leaves the cluster.
	ByLabel bool
}

func (h *Host) NewNIC(name string, parent *HostNIC) *HostNIC {
	id := uuid.NewSHA1(uuid.MustParse(h.ID), []byte(name)).String()
	return &HostNIC{Object: NewObject(h.Path()+"/nics", id, name), host: h, parent: parent}
}

// NewNetwork returns an attachment without addresses, which the host does not have yet.
func (h *Host) NewNetwork(n *Network, to *HostNIC) *HostNetwork {
	return &HostNetwork{Object: NewObject(h.Path()+"/networkattachments", "", ""), Network: n, NIC: to, Wanted: NoAddresses,
		Actual: NoAddresses}
}

// Device is the interface that carries the network.
func (a *HostNetwork) Device() *HostNIC {
	if a.Network.VLAN == nil {
		return a.NIC
	}
	return a.NIC.host.NewNIC(fmt.Sprint(a.NIC.Name, ".", *a.Network.VLAN), a.NIC)
}

func (n *HostNIC) Carried() *HostNetwork {
	return pick.First(n.host.Networks, func(a *HostNetwork) bool { return a.Device().ID == n.ID })
}

func (n *HostNIC) Render(*Caller) *wire.Element {
	e := n.Ref("host_nic").Set("name", n.Name).Set("bridged", "false").Set("mtu", "1500")
	addresses := NoAddresses
	if a := n.Carried(); a != nil {
		addresses = a.Actual
		e.Set("bridged", fmt.Sprint(a.Network.ForVMs())).Set("mtu", fmt.Sprint(cmp.Or(a.Network.MTU, 1500)))
		if e.Add(a.Network.Ref("network")); n.parent != nil {
			e.Set("base_interface", n.parent.Name).Set("vlan/@id", fmt.Sprint(*a.Network.VLAN))
		}
	}
	if addresses.report(e); n.parent == nil {
		e.Set("mac/address", "02:00:00:00:0"+n.host.ID[len(n.host.ID)-1:]+":0"+n.Name[len(n.Name)-1:]).Set("status", "up")
	}
	if n.Members != nil {
		bonding := e.At("bonding").Add(RefsTo("slaves", "host_nic", n.Members))
		for _, option := range n.Options {
			bonding.At("options").Add(wire.New("option").Fill(&option))
		}
	}
	return e.Set("speed", "10000000000").Add(n.host.Ref("host"))
}

// report writes addresses as an interface shows them: with a dotted mask for IPv4, and "::" for no IPv6 gateway.
func (all Addressing) report(e *wire.Element) {
	v4, v6 := all[0], all[1]
	if bits, err := strconv.Atoi(v4.Netmask); err == nil {
		v4.Netmask = net.IP(net.CIDRMask(bits, 32)).String()
	}
	v6.Gateway = cmp.Or(v6.Gateway, "::")
	if e.Set("boot_protocol", v4.Method); v4.Address != "" {
		e.Add(wire.New("").Fill(&v4).Find("ip"))
	}
	if e.Set("ipv6_boot_protocol", v6.Method); v6.Address != "" {
		e.At("ipv6").Children = wire.New("").Fill(&v6).Find("ip").Children
	}
}

func (a *HostNetwork) InSync() bool { return a.Wanted == a.Actual }

func (a *HostNetwork) Render(*Caller) *wire.Element {
	assignments := wire.New("ip_address_assignments")
	for _, assignment := range a.Wanted {
		assignments.Add(wire.New("ip_address_assignment").Fill(&assignment))
	}
	return a.Ref("network_attachment").Set("in_sync", fmt.Sprint(a.InSync())).
		Add(assignments, a.NIC.host.Ref("host"), a.NIC.Ref("host_nic"), a.Network.Ref("network"))
}

func (h *Host) AttachmentOf(n *Network) *HostNetwork {
	return pick.First(h.Networks, func(a *HostNetwork) bool { return a.Network == n })
}

// MissingNetworks names the networks of plugged NICs that the host lacks. It needs none of the SDN's.
func (h *Host) MissingNetworks(nics ...*NIC) (names []string) {
	for _, n := range nics {
		if n.Plugged && n.Profile != nil && !n.External() && h.AttachmentOf(n.Profile.Network) == nil {
			names = append(names, n.Profile.Network.Name)
		}
	}
	return pick.Distinct(names)
}

// LacksRequired reports whether the host lacks a required network that has been on all hosts of its cluster.
func (h *Host) LacksRequired() bool {
	return slices.ContainsFunc(h.Cluster.Networks, func(a *ClusterNetwork) bool {
		return a.Required && a.Operational && h.AttachmentOf(a.Network) == nil
	})
}

// ReviewNetworks makes operational each network of a cluster that all its hosts in service have.
func (st *Store) ReviewNetworks(cl *Cluster) {
	hosts := pick.All(st.HostsOf(cl), func(h *Host) bool { return h.Status == HostUp })
	for _, a := range cl.Networks {
		lacks := func(h *Host) bool { return h.AttachmentOf(a.Network) == nil }
		a.Operational = a.Operational || !a.Required || len(hosts) > 0 && !slices.ContainsFunc(hosts, lacks)
	}
}
