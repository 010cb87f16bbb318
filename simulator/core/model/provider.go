package model

import "terraform-provider-zvirt/simulator/wire"

// SDN is the external network provider, as the engine reaches it.
type SDN struct {
	URL, AuthURL string
	// Call sends request and fills reply as JSON, at a path such as "ports/ID".
	Call func(method, path string, request, reply any) error
}

type Provider struct{ Object }

func (p *Provider) Render(c *Caller) *wire.Element {
	return p.Element("openstack_network_provider", "networks").Remove("comment").
		Set("authentication_url", c.SDN.AuthURL).Set("requires_authentication", "true").
		Set("url", c.SDN.URL).Set("username", AdminUsername).
		Set("auto_sync", "true").Set("external_plugin_type", "OVIRT_PROVIDER_OVN").
		Set("read_only", "false").Set("type", "external").Set("unmanaged", "false")
}
