package model

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

const HostNICCount = 4

// HostNIC is an interface of a host: a physical one, or that of a VLAN on top of one.
type HostNIC struct {
	Object
	host   *Host
	parent *HostNIC
}

// HostNetwork is a network attachment: a network as a host has it.
type HostNetwork struct {
	Object
	Network *Network
	NIC     *HostNIC
}

func (h *Host) NewNIC(name string, parent *HostNIC) *HostNIC {
	id := uuid.NewSHA1(uuid.MustParse(h.ID), []byte(name)).String()
	return &HostNIC{NewObject(h.Path()+"/nics", id, name), h, parent}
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
	e := n.Ref("host_nic").Set("name", n.Name).Set("boot_protocol", "none").Set("bridged", "false").Set("mtu", "1500")
	if a := n.Carried(); a != nil {
		e.Set("bridged", fmt.Sprint(a.Network.ForVMs())).Set("mtu", fmt.Sprint(cmp.Or(a.Network.MTU, 1500)))
		if e.Add(a.Network.Ref("network")); n.parent != nil {
			e.Set("base_interface", n.parent.Name).Set("vlan/@id", fmt.Sprint(*a.Network.VLAN))
		}
	}
	if n.parent == nil {
		e.Set("mac/address", "02:00:00:00:0"+n.host.ID[len(n.host.ID)-1:]+":0"+strings.TrimPrefix(n.Name, "eth"))
		e.Set("status", "up")
	}
	return e.Set("speed", "10000000000").Add(n.host.Ref("host"))
}

func (a *HostNetwork) Render(*Caller) *wire.Element {
	return a.Ref("network_attachment").Set("in_sync", "true").
		Add(a.NIC.host.Ref("host"), a.NIC.Ref("host_nic"), a.Network.Ref("network"))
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
