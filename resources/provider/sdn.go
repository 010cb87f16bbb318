package provider

import (
	"cmp"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/schema"
)

// SDNConfig is the part of the provider block about virtual networks.
type SDNConfig struct {
	SDNURL, SDNAuthURL, SDNUsername, SDNPassword schema.String
	OVNNorthbound, OVNCertFile, OVNKeyFile       schema.String
}

func (c *SDNConfig) sdnAttributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&c.SDNURL, "sdn_url", "The SDN service, such as `https://engine.example.com:9696`. Asked of the engine if unset.",
			schema.Unquoted, schema.Trimmed, schema.Check(sdn.CheckURL)),
		schema.Attr(&c.SDNAuthURL, "sdn_auth_url",
			"Where to sign in to the SDN service, such as `https://engine.example.com:35357`. Asked of the engine if unset.",
			schema.Unquoted, schema.Trimmed, schema.Check(sdn.CheckURL)),
		schema.Attr(&c.SDNUsername, "sdn_username", "The user for the SDN service, "+
			"which by default admits only the built-in administrator. `username` if unset.", schema.Trimmed),
		schema.Attr(&c.SDNPassword, "sdn_password", "The password of `sdn_username`.", schema.Sensitive),
		schema.Attr(&c.OVNNorthbound, "ovn_northbound", "The OVN northbound database, for NAT rules, load balancers, "+
			"gateway chassis and MAC learning: `ssl:HOST:PORT`, `unix:/PATH`, "+
			"or `tcp:HOST:PORT` on loopback. Port 6641 of the SDN service's host, over TLS, if unset.",
			schema.Trimmed, schema.Check(ovn.CheckAddress)),
		schema.Attr(&c.OVNCertFile, "ovn_cert_file",
			"A PEM client certificate for that database, issued by the engine's CA.", schema.Trimmed),
		schema.Attr(&c.OVNKeyFile, "ovn_key_file", "The PEM key of `ovn_cert_file`.", schema.Trimmed),
	}
}

// validateSDN keeps one user's password from being tried for another, which could lock that account.
func (c *SDNConfig) validateSDN(d *schema.Diagnostics) {
	if c.SDNUsername.Get() != "" && c.SDNPassword.Get() == "" {
		d.Errorf(attr.SDNPassword, "Missing provider argument",
			"sdn_username is set, so set sdn_password too, or ZVIRT_SDN_PASSWORD in the environment.")
	}
}

func (c Config) locator(connection *client.Client) *sdn.Locator {
	return &sdn.Locator{
		Networks: network.Networks{Client: connection},
		Given: sdn.Endpoint{
			URL: c.SDNURL.Get(), Username: cmp.Or(c.SDNUsername.Get(), c.Username.Get()),
			AuthURL: c.SDNAuthURL.Get(), Password: cmp.Or(c.SDNPassword.Get(), c.Password.Get()),
		},
		GivenOVN: ovn.Settings{
			Address: c.OVNNorthbound.Get(), Trust: connection.Trust(), CertFile: c.OVNCertFile.Get(), KeyFile: c.OVNKeyFile.Get(),
			RetryTimeout: connection.RetryTimeout(),
		},
	}
}
