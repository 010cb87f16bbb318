package resources

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/schema"
)

// defaultSDNProvider is the name that engine setup gives its own SDN service.
const defaultSDNProvider = "ovirt-provider-ovn"

// SDNConfig is the part of the provider block about virtual networks.
type SDNConfig struct {
	SDNURL, SDNAuthURL, SDNUsername, SDNPassword schema.String
	OVNNorthbound, OVNCertFile, OVNKeyFile       schema.String
}

func (c *SDNConfig) sdnAttributes() []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&c.SDNURL, "sdn_url", "The SDN service, such as `https://engine.example.com:9696`. Asked of the engine if unset.",
			schema.Unquoted, schema.Trimmed, schema.Check(sdn.CheckURL)),
		schema.Attr(&c.SDNAuthURL, "sdn_auth_url", "Where to sign in to the SDN service, such as `https://engine.example.com:35357`. Asked of the engine if unset.",
			schema.Unquoted, schema.Trimmed, schema.Check(sdn.CheckURL)),
		schema.Attr(&c.SDNUsername, "sdn_username", "The user for the SDN service, which by default admits only the built-in administrator. `username` if unset.", schema.Trimmed),
		schema.Attr(&c.SDNPassword, "sdn_password", "The password of `sdn_username`.", schema.Sensitive),
		schema.Attr(&c.OVNNorthbound, "ovn_northbound", "The OVN northbound database, for NAT rules, gateway chassis and MAC learning: `ssl:HOST:PORT`, `unix:/PATH`, "+
			"or `tcp:HOST:PORT` on loopback. Port 6641 of the SDN service's host, over TLS, if unset.", schema.Trimmed, schema.Check(ovn.CheckAddress)),
		schema.Attr(&c.OVNCertFile, "ovn_cert_file", "A PEM client certificate for that database, issued by the engine's CA.", schema.Trimmed),
		schema.Attr(&c.OVNKeyFile, "ovn_key_file", "The PEM key of `ovn_cert_file`.", schema.Trimmed),
	}
}

// validateSDN keeps one user's password from being tried for another, which could lock that account.
func (c *SDNConfig) validateSDN(d *schema.Diagnostics) {
	if c.SDNUsername.Get() != "" && c.SDNPassword.Get() == "" {
		d.Errorf(schema.At("sdn_password"), "Missing provider argument", "sdn_username is set, so set sdn_password too, or ZVIRT_SDN_PASSWORD in the environment.")
	}
}

// networking holds the connections for virtual networks. Each is made when it is first used.
type networking struct {
	SDN *sdn.Client
	OVN ovn.Northbound

	config   SDNConfig
	closeOVN func()
	// provider is guarded by the lock "SDN provider".
	provider *client.SDNProvider
}

func (e *Engine) prepareNetworking(config Config) {
	northbound := ovn.New(e.locateOVN)
	e.config, e.OVN, e.closeOVN = config.SDNConfig, northbound, northbound.Close
	e.SDN = sdn.New(sdn.Options{Transport: e.Transport(), Waiter: e.Client, Northbound: northbound, Locate: func(ctx context.Context) (sdn.Endpoint, error) {
		endpoint, err := e.locateSDN(ctx)
		endpoint.Username = cmp.Or(config.SDNUsername.Get(), config.Username.Get())
		endpoint.Password = cmp.Or(config.SDNPassword.Get(), config.Password.Get())
		return endpoint, err
	}})
}

// HasOVN reports whether the provider block asks for access to the OVN northbound database.
func (e *Engine) HasOVN() bool {
	return e.config.OVNNorthbound.Get()+e.config.OVNCertFile.Get()+e.config.OVNKeyFile.Get() != ""
}

// SDNProvider returns the engine's entry for the SDN service. Among several, sdn_url chooses.
func (e *Engine) SDNProvider(ctx context.Context) (client.SDNProvider, error) {
	unlock, err := e.Locks.Lock(ctx, "SDN provider")
	if err != nil {
		return client.SDNProvider{}, err
	}
	defer unlock()
	if e.provider != nil {
		return *e.provider, nil
	}
	providers, err := e.SDNProviders(ctx)
	if err != nil && !errors.Is(err, client.ErrNotFound) {
		return client.SDNProvider{}, While("listing the engine's network providers", err)
	}
	at := slices.IndexFunc(providers, func(p client.SDNProvider) bool {
		if address := e.config.SDNURL.Get(); address != "" {
			return hostOf(p.URL) == hostOf(address)
		}
		return p.Name == defaultSDNProvider
	})
	if at < 0 && len(providers) != 1 {
		return client.SDNProvider{}, fmt.Errorf("the engine shows this user %d OVN network providers, and none that is named %s or is at sdn_url", len(providers), defaultSDNProvider)
	}
	e.provider = &providers[max(at, 0)]
	return *e.provider, nil
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

func (e *Engine) locateSDN(ctx context.Context) (sdn.Endpoint, error) {
	given := sdn.Endpoint{URL: e.config.SDNURL.Get(), AuthURL: e.config.SDNAuthURL.Get()}
	if given.URL != "" && given.AuthURL != "" {
		return given, nil
	}
	provider, err := e.SDNProvider(ctx)
	if err != nil {
		return given, fmt.Errorf("%w. Set sdn_url and sdn_auth_url to do without asking the engine", err)
	}
	return sdn.Endpoint{URL: cmp.Or(given.URL, provider.URL), AuthURL: cmp.Or(given.AuthURL, provider.AuthURL)}, nil
}

func (e *Engine) locateOVN(ctx context.Context) (ovn.Settings, error) {
	settings := ovn.Settings{Address: e.config.OVNNorthbound.Get(), Trust: e.Trust(), CertFile: e.config.OVNCertFile.Get(), KeyFile: e.config.OVNKeyFile.Get()}
	if !e.HasOVN() {
		return settings, errors.New("set ovn_cert_file and ovn_key_file in the provider block, and ovn_northbound unless it is at port 6641 of the SDN service's host")
	}
	if settings.Address != "" {
		return settings, nil
	}
	endpoint, err := e.locateSDN(ctx)
	settings.Address = ovn.DefaultAddress(hostOf(endpoint.URL))
	return settings, err
}

// NeedOVN fails a plan that changes what is at path, unless the northbound database can be reached.
func (e *Engine) NeedOVN(ctx context.Context, path schema.Path, what string, d *schema.Diagnostics) {
	if err := e.OVN.Reach(ctx); err != nil {
		d.Errorf(path, "OVN access needed", "This plan changes %s, which only OVN holds, and there is %s", what, sentence(err))
	}
}

// WarnUnrefreshed tells that what is at path stays as the state has it, because of err from the northbound database.
func WarnUnrefreshed(d *schema.Diagnostics, path schema.Path, what string, err error) {
	d.Warnf(path, "Not refreshed from OVN", "Changes to %s do not show, because there is %s", what, sentence(err))
}

// OtherDatabase keeps an object that the SDN service has, and OVN has not, from counting as gone. It returns any other error as it is.
func OtherDatabase(err error) error {
	if errors.Is(err, client.ErrNotFound) {
		return errors.New("the SDN service has it, but the OVN northbound database has not. Check that ovn_northbound is the database behind that service")
	}
	return err
}
