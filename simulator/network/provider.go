package network

import (
	"cmp"
	"net/http"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func callSDN(store *model.Store, method, path string, request, reply any) error {
	if err := store.SDN.Call(method, path, request, reply); err != nil {
		return fault.Invalid("Failed to communicate with the external provider: %s", err)
	}
	return nil
}

func listClusterProviders(c *rest.Call, _ *model.Cluster) error {
	return c.OK(model.RefsTo("external_providers", "external_provider", c.Providers.All()))
}

type sdnNetwork struct {
	ID       string `json:"id,omitempty"`
	Name     string `json:"name"`
	MTU      int64  `json:"mtu,omitempty"`
	Type     string `json:"provider:network_type,omitempty"`
	Physical string `json:"provider:physical_network,omitempty"`
	VLAN     *int64 `json:"provider:segmentation_id,omitempty"`
}

// envelope is the JSON around any request or reply.
type envelope struct {
	Network  *sdnNetwork  `json:"network,omitempty"`
	Networks []sdnNetwork `json:"networks,omitempty"`
	Port     *sdnPort     `json:"port,omitempty"`
	Ports    []sdnPort    `json:"ports,omitempty"`
}

func sdnNetworks(store *model.Store) ([]sdnNetwork, error) {
	var reply envelope
	err := callSDN(store, http.MethodGet, "networks", nil, &reply)
	return reply.Networks, err
}

func renderSDNNetwork(p *model.Provider, n sdnNetwork) *wire.Element {
	o := model.NewObject(p.Path()+"/networks", n.ID, n.Name)
	return o.Ref("openstack_network").Add(o.Actions("import")).Set("name", n.Name).Add(p.Ref("openstack_network_provider"))
}

func listSDNNetworks(c *rest.Call, p *model.Provider) error {
	networks, err := sdnNetworks(c.Store)
	if err != nil {
		return err
	}
	return rest.ShowEach(c, "openstack_networks", networks, func(n sdnNetwork) *wire.Element { return renderSDNNetwork(p, n) })
}

func namedSDNNetwork(c *rest.Call) (sdnNetwork, error) {
	networks, err := sdnNetworks(c.Store)
	found := pick.First(networks, func(n sdnNetwork) bool { return n.ID == c.IDs[1] })
	return found, cmp.Or(err, fault.When(found.ID == "", fault.ErrNotFound))
}

func showSDNNetwork(c *rest.Call, p *model.Provider) error {
	n, err := namedSDNNetwork(c)
	if err != nil {
		return err
	}
	return c.OK(renderSDNNetwork(p, n))
}

// importNetwork carries over the name only, and attaches no cluster.
func importNetwork(c *rest.Call, _ *model.Provider) error {
	dc, dcErr := c.DataCenters.Referenced(c.Body.Find("data_center"))
	external, err := namedSDNNetwork(c)
	if err := cmp.Or(c.Require("Action", "data_center.id|name"), dcErr, err); err != nil {
		return err
	}
	if err := cmp.Or(checkNotBond(external.Name), checkNetworkName(c.Store, dc, external.Name)); err != nil {
		return err
	}
	n := model.NewNetwork("", external.Name, dc)
	n.ExternalID = external.ID
	installNetwork(c, n, true)
	return c.Complete()
}

// addToSDN creates the provider's side of a new network.
func addToSDN(c *rest.Call, n *model.Network) (err error) {
	request, reply := sdnNetwork{Name: n.Name, MTU: n.MTU}, envelope{}
	if ref := c.Body.Find("external_provider_physical_network"); ref != nil {
		if n.Physical, err = c.Networks.Referenced(ref); err != nil {
			return err
		}
		if request.Type, request.Physical, request.VLAN = "flat", n.Physical.VDSMName(), n.Physical.VLAN; request.VLAN != nil {
			request.Type = "vlan"
		}
	}
	if err := cmp.Or(
		fault.When(c.Providers[c.Body.Get("external_provider/@id")] == nil, fault.Invalid("~ The provider does not exist in the system.")),
		fault.When(!n.ForVMs(), fault.Invalid("~ An external network cannot be a non-VM network.")),
		fault.When(n.VLAN != nil, fault.Invalid("~ External network with vlan must be marked as custom.")),
		fault.When(n.PortIsolation, fault.Conflict("~ Port isolation cannot be enabled on External Networks.")),
	); err != nil {
		return err
	}
	if err := callSDN(c.Store, http.MethodPost, "networks", envelope{Network: &request}, &reply); err != nil {
		return err
	}
	n.ExternalID = reply.Network.ID
	return nil
}
