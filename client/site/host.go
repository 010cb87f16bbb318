package site

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// Host is a hypervisor.
type Host struct {
	XMLName xml.Name   `xml:"host"`
	ID      string     `xml:"id,attr"`
	Name    string     `xml:"name"`
	Address string     `xml:"address"`
	Status  string     `xml:"status"`
	Cluster client.Ref `xml:"cluster"`
	Memory  int64      `xml:"memory"`
	Sockets int64      `xml:"cpu>topology>sockets"`
	Cores   int64      `xml:"cpu>topology>cores"`
	Threads int64      `xml:"cpu>topology>threads"`
}

// CPUs counts the host's hardware threads.
func (h Host) CPUs() int64 { return h.Sockets * h.Cores * max(h.Threads, 1) }

// Hosts is the part of the client for hosts.
type Hosts struct{ *client.Client }

// List lists the hosts that this user may see.
func (c Hosts) List(ctx context.Context) ([]Host, error) {
	return client.ListCached[Host](ctx, c, "/hosts")
}

// Of lists a cluster's hosts afresh.
func (c Hosts) Of(ctx context.Context, clusterID string) ([]Host, error) {
	hosts, err := client.List[Host](ctx, c, "/hosts", nil)
	return slices.DeleteFunc(hosts, func(h Host) bool { return h.Cluster.ID != clusterID }), err
}

// Networks returns the ids of the networks that a host has on its interfaces. Only administrators can read them.
func (c Hosts) Networks(ctx context.Context, hostID string) ([]string, error) {
	attachments, err := client.ListCached[struct {
		Network client.Ref `xml:"network"`
	}](ctx, c, client.Path("hosts", hostID, "networkattachments"))
	ids := make([]string, len(attachments))
	for i, attachment := range attachments {
		ids[i] = attachment.Network.ID
	}
	return ids, err
}

// Devices returns the names of a host's devices. Only administrators can read them.
func (c Hosts) Devices(ctx context.Context, hostID string) (names []string, err error) {
	devices, err := client.ListCached[struct {
		Name string `xml:"name"`
	}](ctx, c, client.Path("hosts", hostID, "devices"))
	for _, device := range devices {
		names = append(names, device.Name)
	}
	return names, err
}

// NUMANode is a NUMA node of a host.
type NUMANode struct {
	Index int64   `xml:"index"`
	CPUs  []int64 `xml:"cpu>cores>core>index"`
}

// NUMANodes lists a host's NUMA nodes. Only administrators can read them.
func (c Hosts) NUMANodes(ctx context.Context, hostID string) ([]NUMANode, error) {
	return client.ListCached[NUMANode](ctx, c, client.Path("hosts", hostID, "numanodes"))
}
