package model

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

// NICSettings are the plain fields of a NIC.
type NICSettings struct {
	Interface string `api:"interface" enum:"virtio e1000 e1000e rtl8139 rtl8139_virtio pci_passthrough spapr_vlan"`
	Linked    bool   `api:"linked"`
	MAC       string `api:"mac/address,omitempty"`
	Plugged   bool   `api:"plugged"`
}

type NIC struct {
	Object
	NICSettings
	owner      *Machine
	Profile    *VNICProfile
	Parameters []*FilterParameter

	OutOfSync bool // the running VM has older settings of the profile or the network
}

// FilterParameter is a value for the network filter of a NIC's profile.
type FilterParameter struct {
	Object
	Value string
}

func (p *FilterParameter) Render(*Caller) *wire.Element {
	return p.Ref("network_filter_parameter").Set("name", p.Name).Set("value", p.Value)
}

func NewNIC(owner *Machine) *NIC {
	settings := NICSettings{Interface: "virtio", Linked: true, Plugged: true}
	return &NIC{Object: NewObject(owner.Path()+"/nics", "", ""), owner: owner, NICSettings: settings}
}

func (n *NIC) External() bool { return n.Profile != nil && n.Profile.Network.ExternalID != "" }

// Render has no reported devices, which come only by their link.
func (n *NIC) Render(*Caller) *wire.Element {
	e := n.Element("nic", "networkfilterparameters", "reporteddevices").Remove("description", "comment").Add(n.owner.Ref(n.owner.kind))
	e.Fill(&n.NICSettings).Add(RefTo("vnic_profile", n.Profile))
	if n.owner.kind == "template" {
		return e.Remove("link")
	}
	return e.Set("synced", fmt.Sprint(!n.OutOfSync)).Add(n.Actions("activate", "deactivate"))
}

func (st *Store) FreeMAC() string {
	for {
		st.lastMAC++
		if mac := fmt.Sprintf("56:6f:59:%02x:%02x:%02x", st.lastMAC>>16, st.lastMAC>>8&0xff, st.lastMAC&0xff); st.MACs[mac] == nil {
			return mac
		}
	}
}
