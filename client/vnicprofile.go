package client

import (
	"context"
	"encoding/xml"
)

// VNICProfile is how a NIC joins a network. Its name is unique only within that network.
type VNICProfile struct {
	XMLName       xml.Name     `xml:"vnic_profile"`
	ID            string       `xml:"id,attr,omitempty"`
	Name          *string      `xml:"name"`
	Description   *string      `xml:"description"`
	Network       *Ref         `xml:"network"`
	PortMirroring *bool        `xml:"port_mirroring"`
	PassThrough   *PassThrough `xml:"pass_through"`
	// Filter, left out at creation, is the engine's default. An empty reference means none.
	Filter     *Ref        `xml:"network_filter"`
	QoS        *Ref        `xml:"qos"`
	Properties *Properties `xml:"custom_properties"`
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

// NetworkFilters lists the filters. Only administrators can.
func (c *Client) NetworkFilters(ctx context.Context) ([]NetworkFilter, error) {
	return listCached[NetworkFilter](ctx, c, "/networkfilters")
}

// VNICProfiles lists every vNIC profile.
func (c *Client) VNICProfiles(ctx context.Context) ([]VNICProfile, error) {
	return listCached[VNICProfile](ctx, c, "/vnicprofiles")
}

// VNICProfile reads a profile.
func (c *Client) VNICProfile(ctx context.Context, id string) (*VNICProfile, error) {
	return get[VNICProfile](ctx, c, path("vnicprofiles", id), nil)
}

// NetworkProfiles reads the profiles of a network.
func (c *Client) NetworkProfiles(ctx context.Context, networkID string) ([]VNICProfile, error) {
	return list[VNICProfile](ctx, c, path("networks", networkID, "vnicprofiles"), nil)
}

// VNICProfileNamed reads a network's profile by its exact name.
func (c *Client) VNICProfileNamed(ctx context.Context, networkID, name string) (*VNICProfile, error) {
	profiles, err := c.NetworkProfiles(ctx, networkID)
	return first(profiles, err, func(profile VNICProfile) bool { return Value(profile.Name) == name })
}

// CreateVNICProfile makes a profile.
func (c *Client) CreateVNICProfile(ctx context.Context, profile VNICProfile) (*VNICProfile, error) {
	return create(ctx, c, "/vnicprofiles", nil, &profile, func(ctx context.Context) (*VNICProfile, error) {
		return c.VNICProfileNamed(ctx, profile.Network.RefID(), Value(profile.Name))
	})
}

// UpdateVNICProfile changes a profile.
func (c *Client) UpdateVNICProfile(ctx context.Context, id string, change VNICProfile) error {
	return update(ctx, c, path("vnicprofiles", id), nil, &change)
}

// DeleteVNICProfile deletes a profile, which the engine refuses while a NIC uses it.
func (c *Client) DeleteVNICProfile(ctx context.Context, id string) error {
	return c.remove(ctx, path("vnicprofiles", id), nil)
}

// IsPassThrough reports whether a profile gives its NICs a virtual function of a host's card.
func (c *Client) IsPassThrough(ctx context.Context, profileID string) (bool, error) {
	profile, err := getCached[VNICProfile](ctx, c, path("vnicprofiles", profileID))
	return Value(Value(profile).PassThrough).Mode == "enabled", err
}

// NetworkOfProfile reads the network that a vNIC profile leads to.
func (c *Client) NetworkOfProfile(ctx context.Context, profileID string) (*Network, error) {
	profile, err := getCached[VNICProfile](ctx, c, path("vnicprofiles", profileID))
	if err != nil {
		return nil, err
	}
	return getCached[Network](ctx, c, path("networks", profile.Network.RefID()))
}
