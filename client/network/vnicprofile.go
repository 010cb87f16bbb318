package network

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// VNICProfile is how a NIC joins a network. Its name is unique only within that network.
type VNICProfile struct {
	XMLName       xml.Name     `xml:"vnic_profile"`
	ID            string       `xml:"id,attr,omitempty"`
	Name          *string      `xml:"name"`
	Description   *string      `xml:"description"`
	Network       *client.Ref  `xml:"network"`
	PortMirroring *bool        `xml:"port_mirroring"`
	PassThrough   *PassThrough `xml:"pass_through"`
	// Filter, left out at creation, is the engine's default. An empty reference means none.
	Filter     *client.Ref        `xml:"network_filter"`
	QoS        *client.Ref        `xml:"qos"`
	Properties *client.Properties `xml:"custom_properties"`
}

// PassThrough says whether NICs get a virtual function of a host's card.
type PassThrough struct {
	Mode string `xml:"mode"` // enabled or disabled
}

// NetworkFilter is a set of libvirt rules for the traffic of a NIC.
type NetworkFilter struct {
	ID   string `xml:"id,attr"`
	Name string `xml:"name"`
}

// VNICProfiles is the part of the client for vNIC profiles.
type VNICProfiles struct{ *client.Client }

// Filters lists the filters. Only administrators can.
func (c VNICProfiles) Filters(ctx context.Context) ([]NetworkFilter, error) {
	return client.ListCached[NetworkFilter](ctx, c, "/networkfilters")
}

// List lists every vNIC profile.
func (c VNICProfiles) List(ctx context.Context) ([]VNICProfile, error) {
	return client.ListCached[VNICProfile](ctx, c, "/vnicprofiles")
}

// Get reads a profile.
func (c VNICProfiles) Get(ctx context.Context, id string) (*VNICProfile, error) {
	return client.Get[VNICProfile](ctx, c, client.Path("vnicprofiles", id), nil)
}

// OfNetwork reads the profiles of a network.
func (c VNICProfiles) OfNetwork(ctx context.Context, networkID string) ([]VNICProfile, error) {
	return client.List[VNICProfile](ctx, c, client.Path("networks", networkID, "vnicprofiles"), nil)
}

// Named reads a network's profile by its exact name.
func (c VNICProfiles) Named(ctx context.Context, networkID, name string) (*VNICProfile, error) {
	profiles, err := c.OfNetwork(ctx, networkID)
	return client.First(profiles, err, func(profile VNICProfile) bool { return client.Value(profile.Name) == name })
}

// Create makes a profile.
func (c VNICProfiles) Create(ctx context.Context, profile VNICProfile) (*VNICProfile, error) {
	return client.Create(ctx, c, "/vnicprofiles", nil, &profile, func(ctx context.Context) (*VNICProfile, error) {
		return c.Named(ctx, profile.Network.RefID(), client.Value(profile.Name))
	})
}

// Update changes a profile.
func (c VNICProfiles) Update(ctx context.Context, id string, change VNICProfile) error {
	return client.Update(ctx, c, client.Path("vnicprofiles", id), nil, &change)
}

// Delete deletes a profile, which the engine refuses while a NIC uses it.
func (c VNICProfiles) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("vnicprofiles", id))
}

// IsPassThrough reports whether a profile gives its NICs a virtual function of a host's card.
func (c VNICProfiles) IsPassThrough(ctx context.Context, profileID string) (bool, error) {
	profile, err := client.GetCached[VNICProfile](ctx, c, client.Path("vnicprofiles", profileID))
	return client.Value(client.Value(profile).PassThrough).Mode == "enabled", err
}

// OfProfile reads the network that a vNIC profile leads to.
func (c Networks) OfProfile(ctx context.Context, profileID string) (*Network, error) {
	profile, err := client.GetCached[VNICProfile](ctx, c, client.Path("vnicprofiles", profileID))
	if err != nil {
		return nil, err
	}
	return client.GetCached[Network](ctx, c, client.Path("networks", profile.Network.RefID()))
}
