package access

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
)

// Unlimited is the value of a limit that does not bind.
const Unlimited = -1

// Quota bounds what the VMs and disks that name it may use of a data center.
// A threshold is the percentage of a limit at which the engine warns, and grace is what it allows on top.
type Quota struct {
	XMLName          xml.Name    `xml:"quota"`
	ID               string      `xml:"id,attr,omitempty"`
	Name             *string     `xml:"name"`
	Description      *string     `xml:"description"`
	DataCenter       *client.Ref `xml:"data_center"`
	ClusterThreshold *int64      `xml:"cluster_soft_limit_pct"`
	ClusterGrace     *int64      `xml:"cluster_hard_limit_pct"`
	StorageThreshold *int64      `xml:"storage_soft_limit_pct"`
	StorageGrace     *int64      `xml:"storage_hard_limit_pct"`
}

// ClusterLimit bounds running VMs: in one cluster, or in all if it names none.
type ClusterLimit struct {
	XMLName   xml.Name    `xml:"quota_cluster_limit"`
	Cluster   *client.Ref `xml:"cluster"`
	VCPUs     *int64      `xml:"vcpu_limit"`
	MemoryGiB *float64    `xml:"memory_limit"`
	// The usage is only read.
	UsedVCPUs     int64   `xml:"vcpu_usage,omitempty"`
	UsedMemoryGiB float64 `xml:"memory_usage,omitempty"`
}

// StorageLimit bounds disks: on one storage domain, or on all if it names none.
type StorageLimit struct {
	XMLName xml.Name    `xml:"quota_storage_limit"`
	Domain  *client.Ref `xml:"storage_domain"`
	GiB     *int64      `xml:"limit"`
	UsedGiB float64     `xml:"usage,omitempty"`
}

func quotaPath(dataCenterID string, below ...string) string {
	return client.Path("datacenters", dataCenterID, "quotas") + client.Path(below...)
}

// Quotas is the part of the client for quotas.
type Quotas struct{ *client.Client }

// List reads the quotas of all data centers. Only administrators can.
func (c Quotas) List(ctx context.Context) (all []Quota, err error) {
	dataCenters, err := site.DataCenters(c).List(ctx)
	for _, dataCenter := range dataCenters {
		quotas, err := client.List[Quota](ctx, c, quotaPath(dataCenter.ID), nil)
		if err != nil {
			return nil, err
		}
		all = append(all, quotas...)
	}
	return all, err
}

// Get reads a quota, without its limits.
func (c Quotas) Get(ctx context.Context, dataCenterID, id string) (*Quota, error) {
	return client.Get[Quota](ctx, c, quotaPath(dataCenterID, id), nil)
}

// Named reads a data center's quota by its exact name.
func (c Quotas) Named(ctx context.Context, dataCenterID, name string) (*Quota, error) {
	quotas, err := client.List[Quota](ctx, c, quotaPath(dataCenterID), nil)
	return client.First(quotas, err, func(quota Quota) bool { return client.Value(quota.Name) == name })
}

// Create makes a quota that limits nothing yet.
func (c Quotas) Create(ctx context.Context, dataCenterID string, quota Quota) (*Quota, error) {
	return client.Create(ctx, c, quotaPath(dataCenterID), nil, &quota, func(ctx context.Context) (*Quota, error) {
		return c.Named(ctx, dataCenterID, client.Value(quota.Name))
	})
}

// Update changes a quota, and keeps its limits.
func (c Quotas) Update(ctx context.Context, dataCenterID, id string, change Quota) error {
	return client.Update(ctx, c, quotaPath(dataCenterID, id), nil, &change)
}

// Delete deletes a quota, which the engine refuses while it is in use and enforced or audited.
func (c Quotas) Delete(ctx context.Context, dataCenterID, id string) error {
	return client.Remove(ctx, c, quotaPath(dataCenterID, id))
}

// ClusterLimits reads either one limit for all clusters, or one for each cluster that the quota covers.
func (c Quotas) ClusterLimits(ctx context.Context, dataCenterID, id string) ([]ClusterLimit, error) {
	return client.List[ClusterLimit](ctx, c, quotaPath(dataCenterID, id, "quotaclusterlimits"), nil)
}

// StorageLimits reads either one limit for all storage domains, or one for each domain that the quota covers.
func (c Quotas) StorageLimits(ctx context.Context, dataCenterID, id string) ([]StorageLimit, error) {
	return client.List[StorageLimit](ctx, c, quotaPath(dataCenterID, id, "quotastoragelimits"), nil)
}

// LimitClusters replaces the limit for all clusters. The engine takes its two parts only together.
func (c Quotas) LimitClusters(ctx context.Context, dataCenterID, id string, vCPUs int64, memoryGiB float64) error {
	return setLimit(ctx, c, quotaPath(dataCenterID, id, "quotaclusterlimits"), ClusterLimit{VCPUs: &vCPUs, MemoryGiB: &memoryGiB})
}

// LimitStorage replaces the limit for all storage domains.
func (c Quotas) LimitStorage(ctx context.Context, dataCenterID, id string, gib int64) error {
	return setLimit(ctx, c, quotaPath(dataCenterID, id, "quotastoragelimits"), StorageLimit{GiB: &gib})
}

func setLimit[T any](ctx context.Context, c Quotas, path string, limit T) error {
	return client.Post(ctx, c, path, limit, func(ctx context.Context) (bool, error) {
		limits, err := client.List[T](ctx, c, path, nil)
		return len(limits) == 1 && client.Shows(&limits[0], &limit), err
	})
}
