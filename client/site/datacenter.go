// Package site is what holds the VMs: data centers, clusters, hosts and storage domains.
package site

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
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

// DataCenters is the part of the client for data centers.
type DataCenters struct{ *client.Client }

// List lists every data center.
func (c DataCenters) List(ctx context.Context) ([]DataCenter, error) {
	return client.ListCached[DataCenter](ctx, c, "/datacenters")
}

// Get reads a data center.
func (c DataCenters) Get(ctx context.Context, id string) (*DataCenter, error) {
	dataCenters, err := c.List(ctx)
	return client.First(dataCenters, err, func(dataCenter DataCenter) bool { return dataCenter.ID == id })
}
