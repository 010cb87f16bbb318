package model

import "terraform-provider-zvirt/simulator/wire"

type Cluster struct {
	Object
	DataCenter *DataCenter
	CPUProfile *CPUProfile // the one that a VM gets
	MACPool    *MACPool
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
		Set("memory_policy/over_commit/percent", "100").Set("required_rng_sources/required_rng_source", "urandom").
		Set("switch_type", "legacy").
		Set("threads_as_cores", "false").Set("virt_service", "true").Add(c.DataCenter.Ref("data_center"), RefTo("mac_pool", c.MACPool))
}

type CPUProfile struct {
	Object
	Cluster *Cluster
	QoS     *QoS
}

func (p *CPUProfile) Parents() []Entity { return []Entity{p.Cluster} }

func (p *CPUProfile) Render(*Caller) *wire.Element {
	return p.Element("cpu_profile").Remove("comment").Add(p.Cluster.Ref("cluster"), RefTo("qos", p.QoS))
}

func (st *Store) CPUProfilesOf(cl *Cluster) []*CPUProfile {
	return st.CPUProfiles.Where(func(p *CPUProfile) bool { return p.Cluster == cl })
}
