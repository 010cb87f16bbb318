package site

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// StorageDomain holds disks.
type StorageDomain struct {
	XMLName     xml.Name     `xml:"storage_domain"`
	ID          string       `xml:"id,attr"`
	Name        string       `xml:"name"`
	Type        string       `xml:"type"`
	StorageType string       `xml:"storage>type"`
	Available   int64        `xml:"available"`
	Used        int64        `xml:"used"`
	DataCenters []client.Ref `xml:"data_centers>data_center"`
	// Status is given only by OfDataCenter.
	Status string `xml:"status"`
}

// IsBlock reports whether the domain is made of LUNs rather than files.
func (d StorageDomain) IsBlock() bool {
	return slices.Contains([]string{"iscsi", "fcp"}, d.StorageType)
}

// StorageDomains is the part of the client for storage domains.
type StorageDomains struct{ *client.Client }

// List lists every storage domain.
func (c StorageDomains) List(ctx context.Context) ([]StorageDomain, error) {
	domains, err := client.ListCached[StorageDomain](ctx, c, "/storagedomains")
	if err != nil || slices.ContainsFunc(domains, func(d StorageDomain) bool { return len(d.DataCenters) > 0 }) {
		return domains, err
	}
	return c.withDataCenters(ctx, slices.Clone(domains))
}

// withDataCenters is for the users who are told a domain's data center only by that data center.
func (c StorageDomains) withDataCenters(ctx context.Context, domains []StorageDomain) ([]StorageDomain, error) {
	dataCenters, err := DataCenters(c).List(ctx)
	for _, dataCenter := range dataCenters {
		attached, err := c.OfDataCenter(ctx, dataCenter.ID)
		if err != nil && !client.IsDenied(err) {
			return nil, err
		}
		for i, domain := range domains {
			if slices.ContainsFunc(attached, func(d StorageDomain) bool { return d.ID == domain.ID }) {
				domains[i].DataCenters = append(domains[i].DataCenters, client.Ref{ID: dataCenter.ID})
			}
		}
	}
	return domains, err
}

// Get reads a storage domain.
func (c StorageDomains) Get(ctx context.Context, id string) (*StorageDomain, error) {
	domains, err := c.List(ctx)
	return client.First(domains, err, func(domain StorageDomain) bool { return domain.ID == id })
}

// OfDataCenter lists a data center's storage domains with their status.
func (c StorageDomains) OfDataCenter(ctx context.Context, dataCenterID string) ([]StorageDomain, error) {
	return client.ListCached[StorageDomain](ctx, c, client.Path("datacenters", dataCenterID, "storagedomains"))
}
