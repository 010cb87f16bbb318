package model

import "terraform-provider-zvirt/simulator/wire"

type Cluster struct {
	Object
	DataCenter *DataCenter
	CPUProfile Object
	Networks   []*ClusterNetwork
}

func (st *Store) ClustersOf(dc *DataCenter) []*Cluster {
	return st.Clusters.Where(func(cl *Cluster) bool { return cl.DataCenter == dc })
}

func (c *Cluster) Parents() []Entity { return []Entity{c.DataCenter} }

func (c *Cluster) Render(*Caller) *wire.Element {
	return c.Element("cluster", "affinitygroups", "externalnetworkproviders", "networkfilters", "networks", "permissions").
		Fill(&compatibility).Set("ballooning_enabled", "true").Set("bios_type", DefaultBIOS).
		Set("cpu/architecture", "x86_64").Set("cpu/type", "Secure Intel Cascadelake Server Family").
		Set("memory_policy/over_commit/percent", "100").Set("switch_type", "legacy").
		Set("threads_as_cores", "false").Set("virt_service", "true").Add(c.DataCenter.Ref("data_center"))
}
