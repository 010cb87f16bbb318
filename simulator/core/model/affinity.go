package model

import (
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

type AffinityGroup struct {
	Object
	Cluster              *Cluster
	VMs                  []*VM
	Hosts                []*Host
	VMLabels, HostLabels []*Label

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
		Add(g.Cluster.Ref("cluster"), RefsTo("hosts", "host", g.Hosts), RefsTo("vms", "vm", g.VMs)).
		Add(RefsTo("host_labels", "affinity_label", g.HostLabels), RefsTo("vm_labels", "affinity_label", g.VMLabels))
}

func (st *Store) AffinityGroupsOf(cl *Cluster) []*AffinityGroup {
	return st.AffinityGroups.Where(func(g *AffinityGroup) bool { return g.Cluster == cl })
}

// AllVMs are the group's members, and the VMs of its labels.
func (g *AffinityGroup) AllVMs() []*VM {
	vms := slices.Clone(g.VMs)
	for _, l := range g.VMLabels {
		vms = append(vms, l.VMs...)
	}
	return vms
}

// AllHosts is AllVMs for hosts.
func (g *AffinityGroup) AllHosts() []*Host {
	hosts := slices.Clone(g.Hosts)
	for _, l := range g.HostLabels {
		hosts = append(hosts, l.Hosts...)
	}
	return hosts
}

// Label is an affinity label.
type Label struct {
	Object
	VMs   []*VM
	Hosts []*Host
}

func (l *Label) Render(*Caller) *wire.Element {
	return l.Element("affinity_label", "hosts", "vms").Remove("comment", "description")
}

func (st *Store) LabelsOf(v *VM) []*Label {
	return st.Labels.Where(func(l *Label) bool { return slices.Contains(l.VMs, v) })
}
