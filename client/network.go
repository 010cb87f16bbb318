package client

import (
	"context"
	"encoding/xml"
)

// Network is a logical network of a data center.
type Network struct {
	XMLName    xml.Name `xml:"network"`
	ID         string   `xml:"id,attr,omitempty"`
	Name       *string  `xml:"name"`
	DataCenter *Ref     `xml:"data_center"`
	// ExternalProvider is set for an SDN network.
	ExternalProvider *Ref `xml:"external_provider"`
}

// VNICProfile is how a NIC joins a network. Its name is unique only within that network.
type VNICProfile struct {
	XMLName xml.Name `xml:"vnic_profile"`
	ID      string   `xml:"id,attr,omitempty"`
	Name    *string  `xml:"name"`
	Network *Ref     `xml:"network"`
}

// Networks lists the networks of all data centers.
func (c *Client) Networks(ctx context.Context) ([]Network, error) {
	return listCached[Network](ctx, c, "/networks")
}

// ClusterNetworks lists the networks that a cluster has attached.
func (c *Client) ClusterNetworks(ctx context.Context, clusterID string) ([]Network, error) {
	return listCached[Network](ctx, c, path("clusters", clusterID, "networks"))
}

// VNICProfiles lists every vNIC profile.
func (c *Client) VNICProfiles(ctx context.Context) ([]VNICProfile, error) {
	return listCached[VNICProfile](ctx, c, "/vnicprofiles")
}

// NetworkOfProfile reads the network that a vNIC profile leads to.
func (c *Client) NetworkOfProfile(ctx context.Context, profileID string) (*Network, error) {
	profile, err := getCached[VNICProfile](ctx, c, path("vnicprofiles", profileID))
	if err != nil {
		return nil, err
	}
	return getCached[Network](ctx, c, path("networks", profile.Network.RefID()))
}
