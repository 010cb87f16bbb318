package model

import (
	"cmp"
)

// HostCPUType is the family of every host's processors.
const HostCPUType = "Secure Intel Cascadelake Server Family"

// SchedulingPolicies are the built-in ones, by id.
var SchedulingPolicies = map[string]string{
	NoSchedulingPolicy:                     "none",
	"20d25257-b4bd-4589-92a6-c4c5c5d3fd1a": "evenly_distributed",
	"5a2b0939-7d46-4b73-a469-e9c2c7fc6a53": "power_saving",
	"8d5d7bec-68de-4a67-b53e-0ac54686d579": "vm_evenly_distributed",
	"7677771e-5eab-422e-83fa-dc04080d21b7": "cluster_maintenance",
}

const NoSchedulingPolicy = "b4ed2332-a7ac-4d5f-9596-99a439cb2812"

// ClusterSettings is what a request can set on a cluster.
type ClusterSettings struct {
	Level
	CPUType          string `api:"cpu/type"`
	BIOSType         string `api:"bios_type,omitempty" enum:"cluster_default i440fx_sea_bios q35_sea_bios q35_ovmf q35_secure_boot"`
	SwitchType       string `api:"switch_type" enum:"legacy ovs"`
	SchedulingPolicy string `api:"scheduling_policy/@id"`
	Ballooning       bool   `api:"ballooning_enabled"`
	KSM              bool   `api:"ksm/enabled"`
	OverCommit       int64  `api:"memory_policy/over_commit/percent"`
	HugePages        bool   `api:"memory_policy/transparent_hugepages/enabled"`
	MigrationPolicy  string `api:"migration/policy/@id,omitempty"`
	BandwidthMethod  string `api:"migration/bandwidth/assignment_method" enum:"auto custom hypervisor_default"`
	Bandwidth        int64  `api:"migration/bandwidth/custom_value,omitempty"`
	FencingPolicy
}

// FencingPolicy is replaced as a whole.
type FencingPolicy struct {
	Fencing          bool  `api:"fencing_policy/enabled"`
	SkipIfHostsLost  bool  `api:"fencing_policy/skip_if_connectivity_broken/enabled"`
	HostsLostPercent int64 `api:"fencing_policy/skip_if_connectivity_broken/threshold"`
	SkipIfBricksUp   bool  `api:"fencing_policy/skip_if_gluster_bricks_up"`
	SkipIfNoQuorum   bool  `api:"fencing_policy/skip_if_gluster_quorum_not_met"`
	SkipIfAlive      bool  `api:"fencing_policy/skip_if_sd_active/enabled"`
}

var DefaultFencing = FencingPolicy{Fencing: true, HostsLostPercent: 50}

// NewCluster returns a cluster with the engine's defaults. It is in no table yet.
func (st *Store) NewCluster(id, name string, dc *DataCenter) *Cluster {
	return &Cluster{
		Object: NewObject("clusters", id, name), DataCenter: dc, MACPool: st.MACPools[IDs.MACPool],
		ClusterSettings: ClusterSettings{
			Level: dc.Level, SwitchType: "legacy", SchedulingPolicy: NoSchedulingPolicy, Ballooning: true, KSM: true,
			OverCommit: 100, BandwidthMethod: "auto", FencingPolicy: DefaultFencing,
		},
	}
}

// AddCluster adds a cluster with its CPU profile, and the management network of its data center.
func (st *Store) AddCluster(cl *Cluster, profileID string) *Cluster {
	cl.CPUProfile = st.CPUProfiles.Add(&CPUProfile{Object: NewObject("cpuprofiles", profileID, cl.Name), Cluster: cl})
	for _, n := range st.NetworksIn(cl.DataCenter).Where(func(n *Network) bool { return n.Management }) {
		cl.Networks = []*ClusterNetwork{cl.NewNetwork(n, true, "display", "migration", "management", "default_route")}
	}
	return st.Clusters.Add(cl)
}

// FillIn gives a cluster what it lacks for VMs to run: a CPU type, and with that a BIOS type.
func (cl *Cluster) FillIn() {
	if cl.CPUType = cmp.Or(cl.CPUType, HostCPUType); cl.BIOSType != "" && cl.BIOSType != "cluster_default" {
		return
	}
	if cl.BIOSType = "q35_ovmf"; cl.IsBelow(NewestLevel) {
		cl.BIOSType = "q35_sea_bios"
	}
}
