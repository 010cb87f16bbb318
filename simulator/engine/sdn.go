package engine

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// securityGroups is the profile's custom property that overwrites a port's groups.
const securityGroups = "SecurityGroups"

// SDN is the external network provider, as the engine reaches it.
type SDN struct {
	URL, AuthURL string
	// Call sends request and fills reply as JSON, at a path such as "ports/ID".
	Call func(method, path string, request, reply any) error
}

// ConnectSDN gives the engine its provider. It comes after New, since the
// provider checks its tokens with the engine.
func (e *Engine) ConnectSDN(sdn SDN) {
	defer e.lock()()
	e.sdn = sdn
}

func (e *Engine) callSDN(method, path string, request, reply any) error {
	if err := e.sdn.Call(method, path, request, reply); err != nil {
		return invalid("Failed to communicate with the external provider: %s", err)
	}
	return nil
}

type provider struct{ object }

func (p *provider) render(c *call) *wire.Element {
	return p.element("openstack_network_provider", "networks").Remove("comment").
		Set("authentication_url", c.sdn.AuthURL).Set("requires_authentication", "true").Set("url", c.sdn.URL).Set("username", AdminUsername).
		Set("auto_sync", "true").Set("external_plugin_type", "OVIRT_PROVIDER_OVN").Set("read_only", "false").Set("type", "external").Set("unmanaged", "false")
}

func (c *call) listClusterProviders(*cluster) error {
	return c.ok(refsTo("external_providers", "external_provider", c.providers.all()))
}

type sdnNetwork struct {
	ID       string `json:"id,omitempty"`
	Name     string `json:"name"`
	MTU      int64  `json:"mtu,omitempty"`
	Type     string `json:"provider:network_type,omitempty"`
	Physical string `json:"provider:physical_network,omitempty"`
	VLAN     *int64 `json:"provider:segmentation_id,omitempty"`
}

type sdnPort struct {
	ID        string    `json:"id,omitempty"`
	Name      string    `json:"name,omitempty"`
	NetworkID string    `json:"network_id,omitempty"`
	DeviceID  string    `json:"device_id,omitempty"`
	Owner     string    `json:"device_owner,omitempty"`
	MAC       string    `json:"mac_address,omitempty"`
	Host      string    `json:"binding:host_id,omitempty"`
	Enabled   bool      `json:"admin_state_up,omitempty"`
	Groups    *[]string `json:"security_groups,omitempty"`
	FixedIPs  []struct {
		Address string `json:"ip_address"`
	} `json:"fixed_ips,omitempty"`
}

// envelope is the JSON around any request or reply.
type envelope struct {
	Network  *sdnNetwork  `json:"network,omitempty"`
	Networks []sdnNetwork `json:"networks,omitempty"`
	Port     *sdnPort     `json:"port,omitempty"`
	Ports    []sdnPort    `json:"ports,omitempty"`
}

func (e *Engine) sdnNetworks() ([]sdnNetwork, error) {
	var reply envelope
	err := e.callSDN(http.MethodGet, "networks", nil, &reply)
	return reply.Networks, err
}

func (p *provider) renderNetwork(n sdnNetwork) *wire.Element {
	o := newObject(p.path()+"/networks", n.ID, n.Name)
	return o.ref("openstack_network").Add(o.actions("import")).Set("name", n.Name).Add(p.ref("openstack_network_provider"))
}

func (c *call) listSDNNetworks(p *provider) error {
	networks, err := c.sdnNetworks()
	if err != nil {
		return err
	}
	return showEach(c, "openstack_networks", networks, p.renderNetwork)
}

func (c *call) namedSDNNetwork() (sdnNetwork, error) {
	networks, err := c.sdnNetworks()
	found := first(networks, func(n sdnNetwork) bool { return n.ID == c.ids[1] })
	return found, cmp.Or(err, when(found.ID == "", errNotFound))
}

func (c *call) showSDNNetwork(p *provider) error {
	n, err := c.namedSDNNetwork()
	if err != nil {
		return err
	}
	return c.ok(p.renderNetwork(n))
}

// SDNCopies maps the path of each external network to its id in the SDN, which the API does not show.
func (e *Engine) SDNCopies() map[string]string {
	defer e.lock()()
	copies := map[string]string{}
	for _, n := range e.networks.all() {
		if n.externalID != "" {
			copies["/"+n.path()] = n.externalID
		}
	}
	return copies
}

func (e *Engine) imported(externalID string) *network {
	return first(e.networks.all(), func(n *network) bool { return n.externalID == externalID })
}

// importNetwork carries over the name only, and attaches no cluster.
func (c *call) importNetwork(*provider) error {
	dc, dcErr := c.dataCenters.referenced(c.body.Find("data_center"))
	external, err := c.namedSDNNetwork()
	if err := cmp.Or(c.require("Action", "data_center.id|name"), dcErr, err); err != nil {
		return err
	}
	if twin := c.imported(external.ID); twin != nil {
		return conflict("~ The external network already exists as '%s' in the data center.", twin.Name)
	}
	if err := c.checkNetworkName(dc, external.Name); err != nil {
		return err
	}
	n := newNetwork("", external.Name, dc)
	n.externalID = external.ID
	c.installNetwork(n, true)
	return c.complete()
}

// addToSDN creates the provider's side of a new network.
func (c *call) addToSDN(n *network) (err error) {
	request, reply := sdnNetwork{Name: n.Name, MTU: n.MTU}, envelope{}
	if ref := c.body.Find("external_provider_physical_network"); ref != nil {
		if n.physical, err = c.networks.referenced(ref); err != nil {
			return err
		}
		if request.Type, request.Physical, request.VLAN = "flat", n.physical.Name, n.physical.VLAN; request.VLAN != nil {
			request.Type = "vlan"
		}
	}
	if err := cmp.Or(
		when(c.providers[c.body.Get("external_provider/@id")] == nil, invalid("~ The provider does not exist in the system.")),
		when(!n.forVMs(), invalid("~ An external network cannot be a non-VM network.")),
		when(n.VLAN != nil, invalid("~ External network with vlan must be marked as custom.")),
		when(n.PortIsolation, conflict("~ Port isolation cannot be enabled on External Networks.")),
	); err != nil {
		return err
	}
	if err := c.callSDN(http.MethodPost, "networks", envelope{Network: &request}, &reply); err != nil {
		return err
	}
	n.externalID = reply.Network.ID
	return nil
}

// SyncSDN is one round of the provider's auto sync, which a real engine runs
// every five minutes and this one only when it is called.
func (e *Engine) SyncSDN() error {
	defer e.lock()()
	networks, err := e.sdnNetworks()
	if err != nil {
		return fmt.Errorf("listing the SDN's networks: %w", err)
	}
	for _, n := range e.networks.all() {
		if n.externalID != "" && !slices.ContainsFunc(networks, func(external sdnNetwork) bool { return external.ID == n.externalID }) {
			e.dropVanished(n)
		}
	}
	for _, external := range networks {
		e.syncNetwork(external)
	}
	return nil
}

func (e *Engine) dropVanished(n *network) {
	for _, v := range e.vms {
		for _, nic := range v.nics {
			if nic.profile != nil && nic.profile.network == n {
				nic.Plugged, nic.profile = false, nil
			}
		}
	}
	e.forgetNetwork(n)
}

func (e *Engine) syncNetwork(external sdnNetwork) {
	n, dc := e.imported(external.ID), e.dataCenters[IDs.DataCenter]
	if twin := e.networksIn(dc).named(external.Name); twin != nil && twin != n {
		return
	}
	if n == nil {
		n = e.networks.add(newNetwork("", external.Name, dc))
		n.externalID, n.physical = external.ID, e.networksIn(dc).named(external.Physical)
		e.addPublicProfile(e.newProfile("", n.Name, n))
	}
	n.Name, n.MTU = external.Name, external.MTU
	for _, cl := range e.clustersOf(n.dataCenter) {
		// A physically linked network goes to OVS clusters only, and there is none.
		if cl.attached(n) == nil && external.Physical == "" {
			cl.networks = append(cl.networks, cl.newAttachment(n, false))
		}
	}
}

func (e *Engine) portOf(n *nic) (sdnPort, error) {
	var reply envelope
	err := e.callSDN(http.MethodGet, "ports", nil, &reply)
	return first(reply.Ports, func(p sdnPort) bool { return p.Owner == "oVirt" && p.DeviceID == n.id }), err
}

// bindPorts gives each plugged NIC on an external network a port on h, if there is a host.
func (c *call) bindPorts(h *host, nics ...*nic) error {
	for _, n := range nics {
		if h != nil && n.Plugged && n.external() {
			if err := c.bindPort(h, n); err != nil {
				return err
			}
		}
	}
	return nil
}

// bindPort adopts a port that is there. Its update leaves the address out, so a fixed one is lost.
func (c *call) bindPort(h *host, n *nic) error {
	port, err := c.portOf(n)
	if err != nil {
		return err
	}
	method, path, request := http.MethodPut, "ports/"+port.ID, sdnPort{MAC: n.MAC, Host: h.Name}
	if port.ID == "" {
		method, path = http.MethodPost, "ports"
		request.Name, request.NetworkID, request.DeviceID, request.Owner, request.Enabled = n.Name, n.profile.network.externalID, n.id, "oVirt", true
	}
	if property := first(n.profile.CustomProperties, func(p Property) bool { return p.Name == securityGroups }); property.Name != "" && c.action() != "migrate" {
		request.Groups = new(append([]string{}, strings.Fields(strings.ReplaceAll(property.Value, ",", " "))...))
	}
	return c.callSDN(method, path, envelope{Port: &request}, nil)
}

// leasedAddress is what the SDN's DHCP gives a NIC now.
func (e *Engine) leasedAddress(n *nic) string {
	if port, _ := e.portOf(n); len(port.FixedIPs) > 0 { // without an SDN there is no lease
		return port.FixedIPs[0].Address
	}
	return ""
}

// releasePort only logs an event if it fails.
func (c *call) releasePort(v *vm, n *nic) {
	if !n.external() {
		return
	}
	port, err := c.portOf(n)
	if port.ID != "" {
		err = c.callSDN(http.MethodDelete, "ports/"+port.ID, nil, nil)
	}
	if err != nil {
		c.alert(1139, v, "Failed to remove a port of VM %s from the external network provider.")
	}
}
