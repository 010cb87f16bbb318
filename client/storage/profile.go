package storage

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// DiskProfile gives the disks of a storage domain the limits of a QoS.
type DiskProfile struct {
	XMLName     xml.Name    `xml:"disk_profile"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Domain      *client.Ref `xml:"storage_domain"`
	QoS         *client.Ref `xml:"qos"`
}

// OwnQoSPrefix and a profile's id make the name of a QoS that is that profile's alone.
const OwnQoSPrefix = "profile-"

// DiskProfiles is the part of the client for disk profiles.
type DiskProfiles struct{ *client.Client }

// Get reads a disk profile.
func (c DiskProfiles) Get(ctx context.Context, id string) (*DiskProfile, error) {
	return client.Get[DiskProfile](ctx, c, client.Path("diskprofiles", id), nil)
}

// List lists the profiles of every storage domain, for an administrator.
func (c DiskProfiles) List(ctx context.Context) ([]DiskProfile, error) {
	return client.List[DiskProfile](ctx, c, "/diskprofiles", nil)
}

// Named finds a storage domain's profile.
func (c DiskProfiles) Named(ctx context.Context, domainID, name string) (*DiskProfile, error) {
	profiles, err := client.List[DiskProfile](ctx, c, client.Path("storagedomains", domainID, "diskprofiles"), nil)
	return client.First(profiles, err, func(p DiskProfile) bool { return client.Value(p.Name) == name })
}

// Create returns the id of a new profile.
func (c DiskProfiles) Create(ctx context.Context, profile DiskProfile) (string, error) {
	made, err := client.Create(ctx, c, "/diskprofiles", nil, &profile, func(ctx context.Context) (*DiskProfile, error) {
		return c.Named(ctx, profile.Domain.RefID(), client.Value(profile.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a profile. An empty QoS reference lifts its limits.
func (c DiskProfiles) Update(ctx context.Context, id string, change DiskProfile) error {
	return client.Update(ctx, c, client.Path("diskprofiles", id), nil, &change)
}

// Delete deletes a profile, but not its QoS.
func (c DiskProfiles) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("diskprofiles", id))
}
