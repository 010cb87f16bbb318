package site

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// Cluster is a set of hosts between which VMs can migrate.
type Cluster struct {
	XMLName      xml.Name   `xml:"cluster"`
	ID           string     `xml:"id,attr"`
	Name         string     `xml:"name"`
	Description  string     `xml:"description"`
	DataCenter   client.Ref `xml:"data_center"`
	Architecture string     `xml:"cpu>architecture"`
	BIOSType     string     `xml:"bios_type"`
	Major        int        `xml:"version>major"`
	Minor        int        `xml:"version>minor"`
	// OverCommit is the percentage of a host's memory that may be scheduled.
	OverCommit     int64 `xml:"memory_policy>over_commit>percent"`
	ThreadsAsCores bool  `xml:"threads_as_cores"`
	// RNGSources are the random number sources that every host must have. The engine silently drops any other from a VM.
	RNGSources []string `xml:"required_rng_sources>required_rng_source"`
}

// CoresOf counts a host's cores as the cluster's scheduler does.
func (c Cluster) CoresOf(h Host) int64 {
	if c.ThreadsAsCores {
		return h.CPUs()
	}
	return h.Sockets * h.Cores
}

// Clusters is the part of the client for clusters.
type Clusters struct{ *client.Client }

// List lists every cluster.
func (c Clusters) List(ctx context.Context) ([]Cluster, error) {
	return client.ListCached[Cluster](ctx, c, "/clusters")
}

// Get reads a cluster.
func (c Clusters) Get(ctx context.Context, id string) (*Cluster, error) {
	clusters, err := c.List(ctx)
	return client.First(clusters, err, func(cluster Cluster) bool { return cluster.ID == id })
}

// DataCenterOf maps the id of each cluster to that of its data center.
func (c Clusters) DataCenterOf(ctx context.Context) (map[string]string, error) {
	clusters, err := c.List(ctx)
	dataCenters := make(map[string]string, len(clusters))
	for _, cluster := range clusters {
		dataCenters[cluster.ID] = cluster.DataCenter.ID
	}
	return dataCenters, err
}
