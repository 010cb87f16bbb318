package client

import (
	"context"
	"encoding/xml"
	"net/http"
)

// Network is a logical network of a data center.
type Network struct {
	XMLName     xml.Name `xml:"network"`
	ID          string   `xml:"id,attr,omitempty"`
	Name        *string  `xml:"name"`
	Description *string  `xml:"description"`
	Comment     *string  `xml:"comment"`
	DataCenter  *Ref     `xml:"data_center"`
	VLAN        *VLAN    `xml:"vlan"`
	// MTU is 0 for the engine's default.
	MTU           *int64  `xml:"mtu"`
	PortIsolation *bool   `xml:"port_isolation"`
	Usages        *Usages `xml:"usages"`
	// ExternalProvider is set for an SDN network, and PhysicalNetwork for one that is linked to a physical network.
	ExternalProvider *Ref `xml:"external_provider"`
	PhysicalNetwork  *Ref `xml:"external_provider_physical_network"`
	// ProfileRequired is sent only at creation. Unless it is false, a vNIC profile of the network's name appears some time after the reply.
	ProfileRequired *bool `xml:"profile_required"`
	// Required belongs to a cluster's view of the network: a host without a required network is taken out of service.
	Required *bool `xml:"required"`
}

// VLAN is a network's tag. One without an id clears it.
type VLAN struct {
	ID *int64 `xml:"id,attr"`
}

// Usages says what a network carries.
type Usages struct {
	Items []string `xml:"usage"`
}

// Networks lists the networks of all data centers.
func (c *Client) Networks(ctx context.Context) ([]Network, error) {
	return listCached[Network](ctx, c, "/networks")
}

// Network reads a network.
func (c *Client) Network(ctx context.Context, id string) (*Network, error) {
	return get[Network](ctx, c, path("networks", id), nil)
}

// NetworkNamed reads a data center's network by its exact name.
func (c *Client) NetworkNamed(ctx context.Context, dataCenterID, name string) (*Network, error) {
	networks, err := list[Network](ctx, c, path("datacenters", dataCenterID, "networks"), nil)
	return first(networks, err, func(network Network) bool { return Value(network.Name) == name })
}

// CreateNetwork makes a network, attached to no cluster. With an ExternalProvider, the engine makes it in the SDN too.
func (c *Client) CreateNetwork(ctx context.Context, network Network) (*Network, error) {
	return create(ctx, c, "/networks", nil, &network, func(ctx context.Context) (*Network, error) {
		return c.NetworkNamed(ctx, network.DataCenter.RefID(), Value(network.Name))
	})
}

// UpdateNetwork changes a network. A new name also goes to the profile that had the old one. The SDN is not told.
func (c *Client) UpdateNetwork(ctx context.Context, id string, change Network) error {
	return update(ctx, c, path("networks", id), nil, &change)
}

// DeleteNetwork deletes a network with its profiles and its attachments to clusters. It leaves an SDN network in the SDN.
func (c *Client) DeleteNetwork(ctx context.Context, id string) error {
	return c.remove(ctx, path("networks", id), nil)
}

// ClusterNetworks lists the networks that a cluster has attached.
func (c *Client) ClusterNetworks(ctx context.Context, clusterID string) ([]Network, error) {
	return listCached[Network](ctx, c, path("clusters", clusterID, "networks"))
}

// NetworkClusters maps the id of each cluster that has a network attached to whether it requires the network.
func (c *Client) NetworkClusters(ctx context.Context, network *Network) (map[string]bool, error) {
	clusters, err := c.Clusters(ctx)
	if err != nil {
		return nil, err
	}
	required := map[string]bool{}
	for _, cluster := range clusters {
		if cluster.DataCenter.ID != network.DataCenter.RefID() {
			continue
		}
		attached, err := c.clusterNetwork(ctx, cluster.ID, network.ID)
		if there, err := exists(err); err != nil {
			return nil, err
		} else if there {
			required[cluster.ID] = Value(attached.Required)
		}
	}
	return required, nil
}

func (c *Client) clusterNetwork(ctx context.Context, clusterID, id string) (*Network, error) {
	return get[Network](ctx, c, path("clusters", clusterID, "networks", id), nil)
}

// AttachNetwork offers a network in a cluster. It always sends required, which the engine would take as true.
// A network of another data center gives ErrNotFound.
func (c *Client) AttachNetwork(ctx context.Context, clusterID, id string, required bool) error {
	_, err := c.send(ctx, call{http.MethodPost, path("clusters", clusterID, "networks"), nil, Network{ID: id, Required: &required},
		func(ctx context.Context) (bool, error) {
			_, err := c.clusterNetwork(ctx, clusterID, id)
			return exists(err)
		}})
	return err
}

// RequireNetwork sets whether a cluster requires a network that it has attached.
func (c *Client) RequireNetwork(ctx context.Context, clusterID, id string, required bool) error {
	return update(ctx, c, path("clusters", clusterID, "networks", id), nil, &Network{Required: &required})
}

// DetachNetwork takes a network from a cluster, if it has it.
func (c *Client) DetachNetwork(ctx context.Context, clusterID, id string) error {
	return c.remove(ctx, path("clusters", clusterID, "networks", id), nil)
}
