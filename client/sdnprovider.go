package client

import (
	"context"
	"crypto/tls"
	"encoding/xml"
	"net/http"
	"slices"

	"terraform-provider-zvirt/client/transport"
)

// SDNProvider is an OVN network service that the engine knows.
type SDNProvider struct {
	ID      string `xml:"id,attr"`
	Name    string `xml:"name"`
	URL     string `xml:"url"`
	AuthURL string `xml:"authentication_url"`
	Plugin  string `xml:"external_plugin_type"`
}

// SDNProviders lists the engine's OVN services. Only administrators can.
func (c *Client) SDNProviders(ctx context.Context) ([]SDNProvider, error) {
	providers, err := list[SDNProvider](ctx, c, "/openstacknetworkproviders", nil)
	return slices.DeleteFunc(providers, func(provider SDNProvider) bool { return provider.Plugin != "OVIRT_PROVIDER_OVN" }), err
}

// ProvidedNetworks reads the engine's copies of a provider's networks with a name: at most one in each data center.
func (c *Client) ProvidedNetworks(ctx context.Context, providerID, name string) ([]Network, error) {
	networks, err := list[Network](ctx, c, "/networks", nil)
	return slices.DeleteFunc(networks, func(network Network) bool {
		return network.ExternalProvider.RefID() != providerID || Value(network.Name) != name
	}), err
}

// ImportNetwork gives a data center a copy of a provider's network, with its name and a vNIC profile, and no MTU.
// The engine's periodic sync may have done so first, which is no error.
func (c *Client) ImportNetwork(ctx context.Context, providerID, sdnID, name, dataCenterID string) (network *Network, err error) {
	landed := func(ctx context.Context) (bool, error) {
		copies, err := c.ProvidedNetworks(ctx, providerID, name)
		network, err = first(copies, err, func(n Network) bool { return n.DataCenter.RefID() == dataCenterID })
		return exists(err)
	}
	body := struct {
		XMLName    xml.Name `xml:"action"`
		DataCenter Ref      `xml:"data_center"`
	}{DataCenter: Ref{ID: dataCenterID}}
	_, refused := c.send(ctx, call{http.MethodPost, path("openstacknetworkproviders", providerID, "networks", sdnID, "import"), nil, body, landed})
	switch there, err := landed(ctx); {
	case there:
		return network, nil
	case refused != nil:
		return nil, refused
	case err != nil:
		return nil, err
	}
	return nil, ErrNoEffect
}

// Transport is the path of all requests, for the engine's other services to share.
func (c *Client) Transport() *transport.Transport { return c.transport }

// Trust is how the engine's certificate is verified.
func (c *Client) Trust() *tls.Config { return c.trust }
