package site

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// MACPool is the addresses that the NICs of its clusters are given.
type MACPool struct {
	XMLName         xml.Name   `xml:"mac_pool"`
	ID              string     `xml:"id,attr,omitempty"`
	Name            *string    `xml:"name"`
	Description     *string    `xml:"description"`
	AllowDuplicates *bool      `xml:"allow_duplicates"`
	Ranges          *MACRanges `xml:"ranges"`
	// IsDefault is only read.
	IsDefault bool `xml:"default_pool,omitempty"`
}

// MACRanges are replaced as a whole.
type MACRanges struct {
	Items []MACRange `xml:"range"`
}

// MACRange includes both of its ends, which the engine shows in lower case.
type MACRange struct {
	From string `xml:"from"`
	To   string `xml:"to"`
}

// PoolCluster is a cluster, as far as its MAC pool goes.
type PoolCluster struct {
	ID   string     `xml:"id,attr"`
	Name string     `xml:"name"`
	Pool client.Ref `xml:"mac_pool"`
}

// MACPools is the part of the client for MAC pools.
type MACPools struct{ *client.Client }

// Get reads a pool.
func (c MACPools) Get(ctx context.Context, id string) (*MACPool, error) {
	return client.Get[MACPool](ctx, c, client.Path("macpools", id), nil)
}

// List lists every pool.
func (c MACPools) List(ctx context.Context) ([]MACPool, error) {
	return client.List[MACPool](ctx, c, "/macpools", nil)
}

// Named reads a pool by its exact name.
func (c MACPools) Named(ctx context.Context, name string) (*MACPool, error) {
	pools, err := c.List(ctx)
	return client.First(pools, err, func(pool MACPool) bool { return client.Value(pool.Name) == name })
}

// Clusters lists those that have a pool.
func (c MACPools) Clusters(ctx context.Context, id string) ([]PoolCluster, error) {
	clusters, err := client.List[PoolCluster](ctx, c, "/clusters", nil)
	return slices.DeleteFunc(clusters, func(cluster PoolCluster) bool { return cluster.Pool.ID != id }), err
}

// Create returns the id of a new pool.
func (c MACPools) Create(ctx context.Context, pool MACPool) (string, error) {
	made, err := client.Create(ctx, c, "/macpools", nil, &pool, func(ctx context.Context) (*MACPool, error) {
		return c.Named(ctx, client.Value(pool.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a pool. NICs keep addresses that are no longer in its ranges.
func (c MACPools) Update(ctx context.Context, id string, change MACPool) error {
	return client.Update(ctx, c, client.Path("macpools", id), nil, &change)
}

// Delete deletes a pool, which the engine refuses for the default one and for one that a cluster has.
func (c MACPools) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("macpools", id))
}
