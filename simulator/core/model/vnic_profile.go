package model

import "terraform-provider-zvirt/simulator/wire"

type VNICProfile struct {
	Object
	Network *Network
	Filter  *NetworkFilter
	QoS     *QoS

	PassThrough      string     `api:"pass_through/mode" enum:"disabled enabled"`
	PortMirroring    bool       `api:"port_mirroring"`
	CustomProperties []Property `api:"custom_properties/custom_property,omitempty"`
}

func (st *Store) NewVNICProfile(id, name string, n *Network) *VNICProfile {
	p := &VNICProfile{Object: NewObject("vnicprofiles", id, name), Network: n, PassThrough: "disabled"}
	if n.ExternalID == "" {
		p.Filter = st.NetworkFilters[IDs.NoMACSpoofing]
	}
	return p
}

func (p *VNICProfile) Parents() []Entity { return []Entity{p.Network} }

func (p *VNICProfile) Render(*Caller) *wire.Element {
	e := p.Element("vnic_profile", "permissions").Fill(p).Remove("comment")
	if p.Description == "" {
		e.Remove("description")
	}
	return e.Add(p.Network.Ref("network"), RefTo("network_filter", p.Filter), RefTo("qos", p.QoS))
}

func (st *Store) ProfilesOf(n *Network) []*VNICProfile {
	return st.VNICProfiles.Where(func(p *VNICProfile) bool { return p.Network == n })
}

type NetworkFilter struct {
	Object
	Major, Minor string // the cluster level that it needs
}

func (f *NetworkFilter) Render(*Caller) *wire.Element {
	return f.Ref("network_filter").Set("name", f.Name).Set("version/major", f.Major).Set("version/minor", f.Minor)
}
