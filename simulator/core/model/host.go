package model

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

const (
	HostCPUs   = 64
	hostMemory = 2048 * GiB
)

type Host struct {
	Object
	Cluster  *Cluster
	VMs      Table[*VM]
	NICs     []*HostNIC // the physical ones
	Networks []*HostNetwork
	// Targets are the iSCSI targets that it has logged in to, beside that of the block domain.
	Targets []string
	// Maintenance keeps VMs from being started on it.
	Maintenance bool
}

func (st *Store) HostsOf(cl *Cluster) []*Host {
	return st.Hosts.Where(func(h *Host) bool { return h.Cluster == cl })
}

func (h *Host) Parents() []Entity { return []Entity{h.Cluster} }

func (h *Host) FreeMemory() int64 {
	free := hostMemory
	for _, v := range h.VMs {
		free -= v.Config.Memory
	}
	return free
}

func (h *Host) Render(*Caller) *wire.Element {
	status := "up"
	if h.Maintenance {
		status = "maintenance"
	}
	return h.Element("host", "networkattachments", "nics", "permissions").Remove("description").Set("address", h.Name).
		Set("cpu/topology/cores", fmt.Sprint(HostCPUs/2)).Set("cpu/topology/sockets", "2").Set("cpu/topology/threads", "1").
		Set("external_status", "ok").Set("max_scheduling_memory", fmt.Sprint(h.FreeMemory())).Set("memory", fmt.Sprint(hostMemory)).
		Set("port", "54321").Set("status", status).Set("summary/active", fmt.Sprint(len(h.VMs))).
		Set("summary/total", fmt.Sprint(len(h.VMs))).Set("type", "ovirt_node").Add(h.Cluster.Ref("cluster"))
}
