package network

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// SDNProvider is an OVN network service that the engine knows.
type SDNProvider struct {
	ID      string `xml:"id,attr"`
	Name    string `xml:"name"`
	URL     string `xml:"url"`
	AuthURL string `xml:"authentication_url"`
	Plugin  string `xml:"external_plugin_type"`
}

// Providers lists the engine's OVN services. Only administrators can.
func (c Networks) Providers(ctx context.Context) ([]SDNProvider, error) {
	providers, err := client.List[SDNProvider](ctx, c, "/openstacknetworkproviders", nil)
	return slices.DeleteFunc(providers, func(provider SDNProvider) bool { return provider.Plugin != "OVIRT_PROVIDER_OVN" }), err
}

// Provided reads the engine's copies of a provider's networks with a name: at most one in each data center.
func (c Networks) Provided(ctx context.Context, providerID, name string) ([]Network, error) {
	networks, err := client.List[Network](ctx, c, "/networks", nil)
	return slices.DeleteFunc(networks, func(network Network) bool {
		return network.ExternalProvider.RefID() != providerID || client.Value(network.Name) != name
	}), err
}

// Import gives a data center a copy of a provider's network, with its name and a vNIC profile, and no MTU.
// The engine's periodic sync may have done so first, which is no error.
func (c Networks) Import(ctx context.Context, providerID, sdnID, name, dataCenterID string) (network *Network, err error) {
	landed := func(ctx context.Context) (bool, error) {
		copies, err := c.Provided(ctx, providerID, name)
		network, err = client.First(copies, err, func(n Network) bool { return n.DataCenter.RefID() == dataCenterID })
		return client.Exists(err)
	}
	body := struct {
		XMLName    xml.Name   `xml:"action"`
		DataCenter client.Ref `xml:"data_center"`
	}{DataCenter: client.Ref{ID: dataCenterID}}
	refused := client.Post(ctx, c, client.Path("openstacknetworkproviders", providerID, "networks", sdnID, "import"), body, landed)
	switch there, err := landed(ctx); {
	case there:
		return network, nil
	case refused != nil:
		return nil, refused
	case err != nil:
		return nil, err
	}
	return nil, client.ErrNoEffect
}
