package client

import (
	"context"
	"encoding/xml"
	"net/http"
)

// Unlimited is the value of a limit that does not bind.
const Unlimited = -1

// Quota bounds what the VMs and disks that name it may use of a data center.
// A threshold is the percentage of a limit at which the engine warns, and grace is what it allows on top.
type Quota struct {
	XMLName          xml.Name `xml:"quota"`
	ID               string   `xml:"id,attr,omitempty"`
	Name             *string  `xml:"name"`
	Description      *string  `xml:"description"`
	DataCenter       *Ref     `xml:"data_center"`
	ClusterThreshold *int64   `xml:"cluster_soft_limit_pct"`
	ClusterGrace     *int64   `xml:"cluster_hard_limit_pct"`
	StorageThreshold *int64   `xml:"storage_soft_limit_pct"`
	StorageGrace     *int64   `xml:"storage_hard_limit_pct"`
}

// ClusterLimit bounds running VMs: in one cluster, or in all if it names none.
type ClusterLimit struct {
	XMLName   xml.Name `xml:"quota_cluster_limit"`
	Cluster   *Ref     `xml:"cluster"`
	VCPUs     *int64   `xml:"vcpu_limit"`
	MemoryGiB *float64 `xml:"memory_limit"`
	// The usage is only read.
	UsedVCPUs     int64   `xml:"vcpu_usage,omitempty"`
	UsedMemoryGiB float64 `xml:"memory_usage,omitempty"`
}

// StorageLimit bounds disks: on one storage domain, or on all if it names none.
type StorageLimit struct {
	XMLName xml.Name `xml:"quota_storage_limit"`
	Domain  *Ref     `xml:"storage_domain"`
	GiB     *int64   `xml:"limit"`
	UsedGiB float64  `xml:"usage,omitempty"`
}

func quotaPath(dataCenterID string, below ...string) string {
	return path("datacenters", dataCenterID, "quotas") + path(below...)
}

// Quotas reads the quotas of all data centers. Only administrators can.
func (c *Client) Quotas(ctx context.Context) (all []Quota, err error) {
	dataCenters, err := c.DataCenters(ctx)
	for _, dataCenter := range dataCenters {
		quotas, err := list[Quota](ctx, c, quotaPath(dataCenter.ID), nil)
		if err != nil {
			return nil, err
		}
		all = append(all, quotas...)
	}
	return all, err
}

// Quota reads a quota, without its limits.
func (c *Client) Quota(ctx context.Context, dataCenterID, id string) (*Quota, error) {
	return get[Quota](ctx, c, quotaPath(dataCenterID, id), nil)
}

// QuotaNamed reads a data center's quota by its exact name.
func (c *Client) QuotaNamed(ctx context.Context, dataCenterID, name string) (*Quota, error) {
	quotas, err := list[Quota](ctx, c, quotaPath(dataCenterID), nil)
	return first(quotas, err, func(quota Quota) bool { return Value(quota.Name) == name })
}

// CreateQuota makes a quota that limits nothing yet.
func (c *Client) CreateQuota(ctx context.Context, dataCenterID string, quota Quota) (*Quota, error) {
	return create(ctx, c, quotaPath(dataCenterID), nil, &quota, func(ctx context.Context) (*Quota, error) {
		return c.QuotaNamed(ctx, dataCenterID, Value(quota.Name))
	})
}

// UpdateQuota changes a quota, and keeps its limits.
func (c *Client) UpdateQuota(ctx context.Context, dataCenterID, id string, change Quota) error {
	return update(ctx, c, quotaPath(dataCenterID, id), nil, &change)
}

// DeleteQuota deletes a quota, which the engine refuses while it is in use and enforced or audited.
func (c *Client) DeleteQuota(ctx context.Context, dataCenterID, id string) error {
	return c.remove(ctx, quotaPath(dataCenterID, id), nil)
}

// ClusterLimits reads either one limit for all clusters, or one for each cluster that the quota covers.
func (c *Client) ClusterLimits(ctx context.Context, dataCenterID, id string) ([]ClusterLimit, error) {
	return list[ClusterLimit](ctx, c, quotaPath(dataCenterID, id, "quotaclusterlimits"), nil)
}

// StorageLimits reads either one limit for all storage domains, or one for each domain that the quota covers.
func (c *Client) StorageLimits(ctx context.Context, dataCenterID, id string) ([]StorageLimit, error) {
	return list[StorageLimit](ctx, c, quotaPath(dataCenterID, id, "quotastoragelimits"), nil)
}

// LimitClusters replaces the limit for all clusters. The engine takes its two parts only together.
func (c *Client) LimitClusters(ctx context.Context, dataCenterID, id string, vCPUs int64, memoryGiB float64) error {
	return setLimit(ctx, c, quotaPath(dataCenterID, id, "quotaclusterlimits"), ClusterLimit{VCPUs: &vCPUs, MemoryGiB: &memoryGiB})
}

// LimitStorage replaces the limit for all storage domains.
func (c *Client) LimitStorage(ctx context.Context, dataCenterID, id string, gib int64) error {
	return setLimit(ctx, c, quotaPath(dataCenterID, id, "quotastoragelimits"), StorageLimit{GiB: &gib})
}

func setLimit[T any](ctx context.Context, c *Client, path string, limit T) error {
	_, err := c.send(ctx, call{http.MethodPost, path, nil, limit, func(ctx context.Context) (bool, error) {
		limits, err := list[T](ctx, c, path, nil)
		return len(limits) == 1 && shows(&limits[0], &limit), err
	}})
	return err
}
