package client

import (
	"context"
	"encoding/xml"
	"slices"
)

// DataCenter holds clusters, storage domains and networks.
type DataCenter struct {
	XMLName     xml.Name `xml:"data_center"`
	ID          string   `xml:"id,attr"`
	Name        string   `xml:"name"`
	Description string   `xml:"description"`
	Status      string   `xml:"status"`
	Local       bool     `xml:"local"`
	QuotaMode   string   `xml:"quota_mode"`
}

// Cluster is a set of hosts between which VMs can migrate.
type Cluster struct {
	XMLName      xml.Name `xml:"cluster"`
	ID           string   `xml:"id,attr"`
	Name         string   `xml:"name"`
	Description  string   `xml:"description"`
	DataCenter   Ref      `xml:"data_center"`
	Architecture string   `xml:"cpu>architecture"`
	BIOSType     string   `xml:"bios_type"`
	Major        int      `xml:"version>major"`
	Minor        int      `xml:"version>minor"`
	// OverCommit is the percentage of a host's memory that may be scheduled.
	OverCommit     int64 `xml:"memory_policy>over_commit>percent"`
	ThreadsAsCores bool  `xml:"threads_as_cores"`
}

// CoresOf counts a host's cores as the cluster's scheduler does.
func (c Cluster) CoresOf(h Host) int64 {
	if c.ThreadsAsCores {
		return h.CPUs()
	}
	return h.Sockets * h.Cores
}

// Host is a hypervisor.
type Host struct {
	XMLName xml.Name `xml:"host"`
	ID      string   `xml:"id,attr"`
	Name    string   `xml:"name"`
	Address string   `xml:"address"`
	Status  string   `xml:"status"`
	Cluster Ref      `xml:"cluster"`
	Memory  int64    `xml:"memory"`
	Sockets int64    `xml:"cpu>topology>sockets"`
	Cores   int64    `xml:"cpu>topology>cores"`
	Threads int64    `xml:"cpu>topology>threads"`
}

// CPUs counts the host's hardware threads.
func (h Host) CPUs() int64 { return h.Sockets * h.Cores * max(h.Threads, 1) }

// StorageDomain holds disks.
type StorageDomain struct {
	XMLName     xml.Name `xml:"storage_domain"`
	ID          string   `xml:"id,attr"`
	Name        string   `xml:"name"`
	Type        string   `xml:"type"`
	StorageType string   `xml:"storage>type"`
	Available   int64    `xml:"available"`
	Used        int64    `xml:"used"`
	DataCenters []Ref    `xml:"data_centers>data_center"`
	// Status is given only by DataCenterDomains.
	Status string `xml:"status"`
}

// IsBlock reports whether the domain is made of LUNs rather than files.
func (d StorageDomain) IsBlock() bool {
	return slices.Contains([]string{"iscsi", "fcp"}, d.StorageType)
}

// OperatingSystem is a value that a VM's OS type can have.
type OperatingSystem struct {
	Name         string `xml:"name"`
	Architecture string `xml:"architecture"`
	// TPM is supported, unsupported or required. Older engines do not say.
	TPM string `xml:"tpm_support"`
}

// DataCenters lists every data center.
func (c *Client) DataCenters(ctx context.Context) ([]DataCenter, error) {
	return listCached[DataCenter](ctx, c, "/datacenters")
}

// DataCenter reads a data center.
func (c *Client) DataCenter(ctx context.Context, id string) (*DataCenter, error) {
	dataCenters, err := c.DataCenters(ctx)
	return first(dataCenters, err, func(dataCenter DataCenter) bool { return dataCenter.ID == id })
}

// Clusters lists every cluster.
func (c *Client) Clusters(ctx context.Context) ([]Cluster, error) {
	return listCached[Cluster](ctx, c, "/clusters")
}

// Cluster reads a cluster.
func (c *Client) Cluster(ctx context.Context, id string) (*Cluster, error) {
	clusters, err := c.Clusters(ctx)
	return first(clusters, err, func(cluster Cluster) bool { return cluster.ID == id })
}

// DataCenterOfClusters maps the id of each cluster to that of its data center.
func (c *Client) DataCenterOfClusters(ctx context.Context) (map[string]string, error) {
	clusters, err := c.Clusters(ctx)
	dataCenters := make(map[string]string, len(clusters))
	for _, cluster := range clusters {
		dataCenters[cluster.ID] = cluster.DataCenter.ID
	}
	return dataCenters, err
}

// Hosts lists the hosts that this user may see.
func (c *Client) Hosts(ctx context.Context) ([]Host, error) {
	return listCached[Host](ctx, c, "/hosts")
}

// HostNetworks returns the ids of the networks that a host has on its interfaces. Only administrators can read them.
func (c *Client) HostNetworks(ctx context.Context, hostID string) ([]string, error) {
	attachments, err := listCached[struct {
		Network Ref `xml:"network"`
	}](ctx, c, path("hosts", hostID, "networkattachments"))
	ids := make([]string, len(attachments))
	for i, attachment := range attachments {
		ids[i] = attachment.Network.ID
	}
	return ids, err
}

// StorageDomains lists every storage domain.
func (c *Client) StorageDomains(ctx context.Context) ([]StorageDomain, error) {
	domains, err := listCached[StorageDomain](ctx, c, "/storagedomains")
	if err != nil || slices.ContainsFunc(domains, func(d StorageDomain) bool { return len(d.DataCenters) > 0 }) {
		return domains, err
	}
	return c.withDataCenters(ctx, slices.Clone(domains))
}

// withDataCenters is for the users who are told a domain's data center only by that data center.
func (c *Client) withDataCenters(ctx context.Context, domains []StorageDomain) ([]StorageDomain, error) {
	dataCenters, err := c.DataCenters(ctx)
	for _, dataCenter := range dataCenters {
		attached, err := c.DataCenterDomains(ctx, dataCenter.ID)
		if err != nil && !IsDenied(err) {
			return nil, err
		}
		for i, domain := range domains {
			if slices.ContainsFunc(attached, func(d StorageDomain) bool { return d.ID == domain.ID }) {
				domains[i].DataCenters = append(domains[i].DataCenters, Ref{dataCenter.ID})
			}
		}
	}
	return domains, err
}

// StorageDomain reads a storage domain.
func (c *Client) StorageDomain(ctx context.Context, id string) (*StorageDomain, error) {
	domains, err := c.StorageDomains(ctx)
	return first(domains, err, func(domain StorageDomain) bool { return domain.ID == id })
}

// DataCenterDomains lists a data center's storage domains with their status.
func (c *Client) DataCenterDomains(ctx context.Context, dataCenterID string) ([]StorageDomain, error) {
	return listCached[StorageDomain](ctx, c, path("datacenters", dataCenterID, "storagedomains"))
}

// OperatingSystems lists the OS types. The engine silently stores any other as "other".
func (c *Client) OperatingSystems(ctx context.Context) ([]OperatingSystem, error) {
	return listCached[OperatingSystem](ctx, c, "/operatingsystems")
}
