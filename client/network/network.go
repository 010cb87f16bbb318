// Package network speaks to the engine about logical networks and vNIC profiles.
package network

import (
	"context"
	"encoding/xml"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
)

// Network is a logical network of a data center.
type Network struct {
	XMLName     xml.Name    `xml:"network"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Comment     *string     `xml:"comment"`
	DataCenter  *client.Ref `xml:"data_center"`
	VLAN        *VLAN       `xml:"vlan"`
	// VDSMName is read-only. It is what hosts call the network: its name if that is short and plain.
	VDSMName *string `xml:"vdsm_name"`
	// MTU is 0 for the engine's default.
	MTU           *int64  `xml:"mtu"`
	PortIsolation *bool   `xml:"port_isolation"`
	Usages        *Usages `xml:"usages"`
	// ExternalProvider is set for an SDN network, and PhysicalNetwork for one that is linked to a physical network.
	ExternalProvider *client.Ref `xml:"external_provider"`
	PhysicalNetwork  *client.Ref `xml:"external_provider_physical_network"`
	// ProfileRequired is sent only at creation. Unless it is false, a vNIC profile of the network's name appears some time after the reply.
	ProfileRequired *bool `xml:"profile_required"`
	// Required belongs to a cluster's view of the network: a host without a required network is taken out of service.
	Required *bool `xml:"required"`
}

// IsBondName reports whether the engine refuses a network's name, since hosts keep it for their bonds.
func IsBondName(name string) bool { return strings.HasPrefix(strings.ToLower(name), "bond") }

// VLAN is a network's tag. One without an id clears it.
type VLAN struct {
	ID *int64 `xml:"id,attr"`
}

// Usages says what a network carries.
type Usages struct {
	Items []string `xml:"usage"`
}

// Networks is the part of the client for logical networks.
type Networks struct{ *client.Client }

// List lists the networks of all data centers.
func (c Networks) List(ctx context.Context) ([]Network, error) {
	return client.ListCached[Network](ctx, c, "/networks")
}

// Get reads a network.
func (c Networks) Get(ctx context.Context, id string) (*Network, error) {
	return client.Get[Network](ctx, c, client.Path("networks", id), nil)
}

// Named reads a data center's network by its exact name.
func (c Networks) Named(ctx context.Context, dataCenterID, name string) (*Network, error) {
	networks, err := client.List[Network](ctx, c, client.Path("datacenters", dataCenterID, "networks"), nil)
	return client.First(networks, err, func(network Network) bool { return client.Value(network.Name) == name })
}

// Create makes a network, attached to no cluster. With an ExternalProvider, the engine makes it in the SDN too.
func (c Networks) Create(ctx context.Context, network Network) (*Network, error) {
	return client.Create(ctx, c, "/networks", nil, &network, func(ctx context.Context) (*Network, error) {
		return c.Named(ctx, network.DataCenter.RefID(), client.Value(network.Name))
	})
}

// Update changes a network. A new name also goes to the profile that had the old one. The SDN is not told.
func (c Networks) Update(ctx context.Context, id string, change Network, holds client.Precondition) error {
	return client.Update(ctx, client.Provided(c, holds), client.Path("networks", id), nil, &change)
}

// Delete deletes a network with its profiles and its attachments to clusters. It leaves an SDN network in the SDN.
func (c Networks) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("networks", id))
}

// OfCluster lists the networks that a cluster has attached.
func (c Networks) OfCluster(ctx context.Context, clusterID string) ([]Network, error) {
	return client.ListCached[Network](ctx, c, client.Path("clusters", clusterID, "networks"))
}

// Clusters maps the id of each cluster that has a network attached to whether it requires the network.
func (c Networks) Clusters(ctx context.Context, network *Network) (map[string]bool, error) {
	views, err := c.Views(ctx, network)
	required := map[string]bool{}
	for id, view := range views {
		required[id] = client.Value(view.Required)
	}
	return required, err
}

// Views maps the id of each cluster that has a network attached to the network as it has it.
func (c Networks) Views(ctx context.Context, network *Network) (map[string]Network, error) {
	clusters, err := site.Clusters(c).List(ctx)
	if err != nil {
		return nil, err
	}
	views := map[string]Network{}
	for _, cluster := range clusters {
		if cluster.DataCenter.ID != network.DataCenter.RefID() {
			continue
		}
		attached, err := c.inCluster(ctx, cluster.ID, network.ID)
		if there, err := client.Exists(err); err != nil {
			return nil, err
		} else if there {
			views[cluster.ID] = *attached
		}
	}
	return views, nil
}

func (c Networks) inCluster(ctx context.Context, clusterID, id string) (*Network, error) {
	return client.Get[Network](ctx, c, client.Path("clusters", clusterID, "networks", id), nil)
}

// Attach offers a network in a cluster. It always sends required, which the engine would take as true.
// A network of another data center gives ErrNotFound.
func (c Networks) Attach(ctx context.Context, clusterID, id string, required bool) error {
	return client.Post(ctx, c, client.Path("clusters", clusterID, "networks"), Network{ID: id, Required: &required},
		func(ctx context.Context) (bool, error) {
			_, err := c.inCluster(ctx, clusterID, id)
			return client.Exists(err)
		})
}

// Require sets whether a cluster requires a network that it has attached.
func (c Networks) Require(ctx context.Context, clusterID, id string, required bool) error {
	return client.Update(ctx, c, client.Path("clusters", clusterID, "networks", id), nil, &Network{Required: &required})
}

// Detach takes a network from a cluster, if it has it.
func (c Networks) Detach(ctx context.Context, clusterID, id string) error {
	return client.Remove(ctx, c, client.Path("clusters", clusterID, "networks", id))
}
