package model

import "terraform-provider-zvirt/simulator/wire"

type Cluster struct {
	Object
	DataCenter *DataCenter
	CPUProfile *CPUProfile // the one that a VM gets
	MACPool    *MACPool
	Networks   []*ClusterNetwork

	ClusterSettings
}

func (st *Store) ClustersOf(dc *DataCenter) []*Cluster {
	return st.Clusters.Where(func(cl *Cluster) bool { return cl.DataCenter == dc })
}

func (c *Cluster) Parents() []Entity { return []Entity{c.DataCenter} }

func (c *Cluster) Render(caller *Caller) *wire.Element {
	e := c.Element("cluster", "affinitygroups", "externalnetworkproviders", "networkfilters", "networks", "permissions").
		Fill(c).Set("cpu/architecture", "x86_64").Set("required_rng_sources/required_rng_source", "urandom").
		Set("threads_as_cores", "false").Set("virt_service", "true")
	if c.CPUType == "" {
		e.Set("cpu/architecture", "undefined")
	}
	// A cluster outlives its data center.
	return e.Add(RefTo("data_center", caller.DataCenters[c.DataCenter.ID]), RefTo("mac_pool", c.MACPool))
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
