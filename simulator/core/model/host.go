package model

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

const (
	HostCPUs   = 64
	hostMemory = 2048 * GiB
)

// The statuses that hosts and storage domains share, and those of hosts.
const (
	InMaintenance      = "maintenance"
	Preparing          = "preparing_for_maintenance"
	HostUp             = "up"
	HostUnassigned     = "unassigned"
	HostNonOperational = "non_operational"
)

type Host struct {
	Object
	Cluster  *Cluster
	VMs      Table[*VM]
	NICs     []*HostNIC // the physical ones, and bonds
	Networks []*HostNetwork
	// Unmanaged are networks that stayed on the host when they left its cluster.
	Unmanaged []*HostNetwork
	// Unsaved means that the host would lose its latest network change at a restart.
	Unsaved bool
	Agents  []*FenceAgent
	// Targets are the iSCSI targets that it has logged in to, beside that of the block domain.
	Targets []string

	Status, StatusDetail string
	Address              string `api:"address"`
	SSHPort              int64  `api:"ssh/port"`
	SPMPriority          int64  `api:"spm/priority"`
	Fencing              bool   `api:"power_management/enabled"`
}

// NewHost returns a host that is up, and has no network. It is in no table yet.
func NewHost(id, name string, cl *Cluster) *Host {
	h := &Host{Object: NewObject("hosts", id, name), Cluster: cl, Status: HostUp, Address: name, SSHPort: 22, SPMPriority: 5}
	for i := range HostNICCount {
		h.NICs = append(h.NICs, h.NewNIC(fmt.Sprint("eth", i), nil))
	}
	return h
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
	e := h.Element("host", "networkattachments", "nics", "permissions").Fill(h).Remove("description").
		Set("cpu/topology/cores", fmt.Sprint(HostCPUs/2)).Set("cpu/topology/sockets", "2").Set("cpu/topology/threads", "1").
		Set("external_status", "ok").Set("max_scheduling_memory", fmt.Sprint(h.FreeMemory())).Set("memory", fmt.Sprint(hostMemory)).
		Set("port", "54321").Set("status", h.Status).Set("summary/active", fmt.Sprint(len(h.VMs))).
		Set("summary/total", fmt.Sprint(len(h.VMs))).Set("type", "ovirt_node").Add(h.Cluster.Ref("cluster"))
	if h.StatusDetail != "" {
		e.Set("status_detail", h.StatusDetail)
	}
	return e
}

// Option is a setting of a fence agent or a bond.
type Option struct {
	Name  string `api:"name"`
	Value string `api:"value"`
}

type FenceAgent struct {
	Object
	Type     string   `api:"type"`
	Address  string   `api:"address"`
	Username string   `api:"username"`
	Password string   `api:"password"`
	Order    int64    `api:"order"`
	Port     *int64   `api:"port"`
	Options  []Option `api:"options/option"`
}

func (a *FenceAgent) Render(*Caller) *wire.Element {
	e := a.Ref("agent").Fill(a).Remove("password", "comment", "description")
	if a.Port != nil {
		e.At("options").Add(wire.New("option").Set("name", "port").Set("value", fmt.Sprint(*a.Port)))
	}
	return e
}
