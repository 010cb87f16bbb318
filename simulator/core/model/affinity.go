package model

import "terraform-provider-zvirt/simulator/wire"

type AffinityGroup struct {
	Object
	Cluster *Cluster
	VMs     []*VM
	Hosts   []*Host

	Priority       float64 `api:"priority"`
	VMsEnabled     bool    `api:"vms_rule/enabled"`
	VMsEnforcing   bool    `api:"vms_rule/enforcing"`
	VMsPositive    bool    `api:"vms_rule/positive"`
	HostsEnabled   bool    `api:"hosts_rule/enabled"`
	HostsEnforcing bool    `api:"hosts_rule/enforcing"`
	HostsPositive  bool    `api:"hosts_rule/positive"`
}

// ShortAffinityRule is the older way to write the rule for VMs.
type ShortAffinityRule struct {
	Enforcing bool  `api:"enforcing"`
	Positive  *bool `api:"positive"`
}

func (g *AffinityGroup) Parents() []Entity { return []Entity{g.Cluster} }

func (g *AffinityGroup) Render(*Caller) *wire.Element {
	short := ShortAffinityRule{Enforcing: g.VMsEnforcing}
	if g.VMsEnabled {
		short.Positive = &g.VMsPositive
	}
	return g.Element("affinity_group", "vms").Fill(&short).Fill(g).Remove("comment").
		Add(g.Cluster.Ref("cluster"), RefsTo("hosts", "host", g.Hosts), RefsTo("vms", "vm", g.VMs))
}

func (st *Store) AffinityGroupsOf(cl *Cluster) []*AffinityGroup {
	return st.AffinityGroups.Where(func(g *AffinityGroup) bool { return g.Cluster == cl })
}
