package engine

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

type network struct {
	object
	dataCenter *dataCenter
	qos        *qos
	externalID string // in the SDN, which the API never shows
	physical   *network
	management bool

	MTU           int64    `api:"mtu"`
	STP           bool     `api:"stp"`
	PortIsolation bool     `api:"port_isolation"`
	VLAN          *int64   `api:"vlan/@id"`
	Usages        []string `api:"usages/usage" enum:"vm display migration management gluster default_route"`
}

var networkFields = searchable(search.Fields[*network]{"datacenter": one(func(n *network) string { return n.dataCenter.Name })})

func (e *Engine) networksIn(dc *dataCenter) table[*network] {
	return e.networks.only(func(n *network) bool { return n.dataCenter == dc })
}

func (n *network) parents() []entity { return []entity{n.dataCenter} }

func (n *network) render(c *call) *wire.Element {
	e := n.element("network", "permissions", "vnicprofiles").Fill(n).Add(n.dataCenter.ref("data_center"), refTo("qos", n.qos))
	if n.externalID != "" {
		e.Add(c.providers[IDs.SDNProvider].ref("external_provider"), refTo("external_provider_physical_network", n.physical))
	}
	return e
}

// clusterNetwork is a network as a cluster has it. It has the network's id.
type clusterNetwork struct {
	object
	cluster  *cluster
	network  *network
	Required bool     `api:"required"`
	Roles    []string `api:"usages/usage" enum:"vm display migration management gluster default_route"`
}

func (cl *cluster) newAttachment(n *network, required bool, roles ...string) *clusterNetwork {
	return &clusterNetwork{newObject(cl.path()+"/networks", n.id, ""), cl, n, required, roles}
}

func networksOf(cl *cluster) []*clusterNetwork { return cl.networks }

func (cl *cluster) attached(n *network) *clusterNetwork { return byID(cl.networks, n.id) }

// missingNetworks names the networks of nics that the cluster lacks.
func (cl *cluster) missingNetworks(nics []*nic) string {
	var names []string
	for _, n := range nics {
		if n.profile != nil && cl.attached(n.profile.network) == nil {
			names = append(names, n.profile.network.Name)
		}
	}
	return strings.Join(distinct(names), ",")
}

func (a *clusterNetwork) render(c *call) *wire.Element {
	e := a.network.render(c).Remove("link", "usages").Set("required", fmt.Sprint(a.Required)).Set("status", "operational").
		Set("display", fmt.Sprint(slices.Contains(a.Roles, "display"))).Add(a.cluster.ref("cluster"))
	e.Href = a.href()
	return e.Add(wire.New("usages", texts("usage", distinct(slices.Concat(a.network.Usages, a.Roles)))...))
}

type vnicProfile struct {
	object
	network *network
	filter  *networkFilter
	qos     *qos

	PassThrough      string     `api:"pass_through/mode" enum:"disabled enabled"`
	PortMirroring    bool       `api:"port_mirroring"`
	CustomProperties []Property `api:"custom_properties/custom_property,omitempty"`
}

func (e *Engine) newProfile(id, name string, n *network) *vnicProfile {
	p := &vnicProfile{object: newObject("vnicprofiles", id, name), network: n, PassThrough: "disabled"}
	if n.externalID == "" {
		p.filter = e.networkFilters[IDs.NoMACSpoofing]
	}
	return p
}

func (p *vnicProfile) parents() []entity { return []entity{p.network} }

func (p *vnicProfile) render(*call) *wire.Element {
	e := p.element("vnic_profile", "permissions").Fill(p).Remove("comment")
	if p.Description == "" {
		e.Remove("description")
	}
	return e.Add(p.network.ref("network"), refTo("network_filter", p.filter), refTo("qos", p.qos))
}

func (e *Engine) profilesOf(n *network) []*vnicProfile {
	return e.vnicProfiles.where(func(p *vnicProfile) bool { return p.network == n })
}

type networkFilter struct {
	object
	major, minor string // the cluster level that it needs
}

func (f *networkFilter) render(*call) *wire.Element {
	return f.ref("network_filter").Set("name", f.Name).Set("version/major", f.major).Set("version/minor", f.minor)
}
