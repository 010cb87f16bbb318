package model

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

type Network struct {
	Object
	DataCenter *DataCenter
	QoS        *QoS
	ExternalID string // in the SDN, which the API never shows
	Physical   *Network
	Management bool

	MTU           int64    `api:"mtu"`
	STP           bool     `api:"stp"`
	PortIsolation bool     `api:"port_isolation"`
	VLAN          *int64   `api:"vlan/@id"`
	Usages        []string `api:"usages/usage" enum:"vm display migration management gluster default_route"`
}

func (st *Store) NetworksIn(dc *DataCenter) Table[*Network] {
	return st.Networks.only(func(n *Network) bool { return n.DataCenter == dc })
}

func (n *Network) Parents() []Entity { return []Entity{n.DataCenter} }

var plainName = regexp.MustCompile(`^[0-9a-zA-Z_-]{1,15}$`)

// VDSMName is what hosts call the network.
func (n *Network) VDSMName() string {
	if plainName.MatchString(n.Name) {
		return n.Name
	}
	return "on" + strings.ReplaceAll(n.ID, "-", "")[:13]
}

func (n *Network) Render(c *Caller) *wire.Element {
	e := n.Element("network", "permissions", "vnicprofiles").Fill(n).Set("vdsm_name", n.VDSMName()).
		Add(n.DataCenter.Ref("data_center"), RefTo("qos", n.QoS))
	if n.ExternalID != "" {
		e.Add(c.Providers[IDs.SDNProvider].Ref("external_provider"), RefTo("external_provider_physical_network", n.Physical))
	}
	return e
}

// ClusterNetwork is a network as a cluster has it. It has the network's id.
type ClusterNetwork struct {
	Object
	cluster *Cluster
	Network *Network
	// Operational means that it is optional, or has been on all hosts.
	Operational bool

	Required bool     `api:"required"`
	Roles    []string `api:"usages/usage" enum:"vm display migration management gluster default_route"`
}

func (cl *Cluster) NewNetwork(n *Network, required bool, roles ...string) *ClusterNetwork {
	return &ClusterNetwork{NewObject(cl.Path()+"/networks", n.ID, ""), cl, n, !required || n.Management, required, roles}
}

func (cl *Cluster) Attached(n *Network) *ClusterNetwork { return ByID(cl.Networks, n.ID) }

// MissingNetworks names the networks of nics that the cluster lacks.
func (cl *Cluster) MissingNetworks(nics []*NIC) string {
	var names []string
	for _, n := range nics {
		if n.Profile != nil && cl.Attached(n.Profile.Network) == nil {
			names = append(names, n.Profile.Network.Name)
		}
	}
	return strings.Join(pick.Distinct(names), ",")
}

func (a *ClusterNetwork) Render(c *Caller) *wire.Element {
	status := "operational"
	if a.Required && !a.Operational {
		status = "non_operational"
	}
	e := a.Network.Render(c).Remove("link", "usages").Set("required", fmt.Sprint(a.Required)).Set("status", status).
		Set("display", fmt.Sprint(slices.Contains(a.Roles, "display"))).Add(a.cluster.Ref("cluster"))
	e.Href = a.Href()
	return e.Add(wire.New("usages", texts("usage", pick.Distinct(slices.Concat(a.Network.Usages, a.Roles)))...))
}

func NewNetwork(id, name string, dc *DataCenter) *Network {
	return &Network{Object: NewObject("networks", id, name), DataCenter: dc, Usages: []string{"vm"}}
}

func (n *Network) ForVMs() bool { return slices.Contains(n.Usages, "vm") }
