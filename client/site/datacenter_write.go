package site

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"

	"terraform-provider-zvirt/client"
)

// Version is a compatibility level.
type Version struct {
	Major int64 `xml:"major"`
	Minor int64 `xml:"minor"`
}

// ParseVersion reads a level such as "4.7". Anything else gives nil.
func ParseVersion(text string) *Version {
	var v Version
	if _, err := fmt.Sscanf(text, "%d.%d", &v.Major, &v.Minor); err != nil {
		return nil
	}
	return &v
}

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// IsBelow reports whether v is an older level than other.
func (v Version) IsBelow(other Version) bool {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor)) < 0
}

// DataCenterSettings is what can be set on a data center.
type DataCenterSettings struct {
	XMLName     xml.Name `xml:"data_center"`
	ID          string   `xml:"id,attr,omitempty"`
	Name        *string  `xml:"name"`
	Description *string  `xml:"description"`
	Comment     *string  `xml:"comment"`
	Local       *bool    `xml:"local"`
	QuotaMode   *string  `xml:"quota_mode"`
	Version     *Version `xml:"version"`
}

// Settings reads a data center afresh.
func (c DataCenters) Settings(ctx context.Context, id string) (*DataCenterSettings, error) {
	return client.Get[DataCenterSettings](ctx, c, client.Path("datacenters", id), nil)
}

// Named reads a data center by its exact name.
func (c DataCenters) Named(ctx context.Context, name string) (*DataCenterSettings, error) {
	all, err := client.List[DataCenterSettings](ctx, c, "/datacenters", nil)
	return client.First(all, err, func(dc DataCenterSettings) bool { return client.Value(dc.Name) == name })
}

// Create returns the id of a new data center, which has a management network and a default quota.
func (c DataCenters) Create(ctx context.Context, settings DataCenterSettings) (string, error) {
	made, err := client.Create(ctx, c, "/datacenters", nil, &settings, func(ctx context.Context) (*DataCenterSettings, error) {
		return c.Named(ctx, client.Value(settings.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a data center.
func (c DataCenters) Update(ctx context.Context, id string, change DataCenterSettings) error {
	return client.Update(ctx, c, client.Path("datacenters", id), nil, &change)
}

// Delete deletes a data center, and with it every VM and network that it still has.
func (c DataCenters) Delete(ctx context.Context, id string, isEmpty client.Precondition) error {
	return client.Remove(ctx, client.Provided(c, isEmpty), client.Path("datacenters", id))
}
