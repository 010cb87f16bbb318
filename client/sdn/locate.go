package sdn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/locks"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/ovn"
)

// defaultProvider is the name that engine setup gives its own SDN service.
const defaultProvider = "ovirt-provider-ovn"

var errUnlocated = errors.New("none that is named " + defaultProvider + " or is at sdn_url")

// Locator completes the addresses that the user has given with those that the engine knows.
type Locator struct {
	Networks network.Networks
	Given    Endpoint
	GivenOVN ovn.Settings

	// asking guards provider.
	asking   locks.Mutex
	provider *network.SDNProvider
}

// HasOVN reports whether the user has asked for access to the OVN northbound database.
func (l *Locator) HasOVN() bool {
	return l.GivenOVN.Address+l.GivenOVN.CertFile+l.GivenOVN.KeyFile != ""
}

// Provider returns the engine's entry for the SDN service. Among several, the given URL chooses.
func (l *Locator) Provider(ctx context.Context) (network.SDNProvider, error) {
	unlock, err := l.asking.Lock(ctx)
	if err != nil {
		return network.SDNProvider{}, err
	}
	defer unlock()
	if l.provider != nil {
		return *l.provider, nil
	}
	providers, err := l.Networks.Providers(ctx)
	if client.UnlessGone(err) != nil {
		return network.SDNProvider{}, fmt.Errorf("listing the engine's network providers: %w", err)
	}
	at := slices.IndexFunc(providers, func(p network.SDNProvider) bool {
		if l.Given.URL != "" {
			return hostOf(p.URL) == hostOf(l.Given.URL)
		}
		return p.Name == defaultProvider
	})
	if at < 0 && len(providers) != 1 {
		return network.SDNProvider{}, fmt.Errorf("the engine shows this user %d OVN network providers, and %w",
			len(providers), errUnlocated)
	}
	l.provider = &providers[max(at, 0)]
	return *l.provider, nil
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// Endpoint is for Options.Locate.
func (l *Locator) Endpoint(ctx context.Context) (Endpoint, error) {
	endpoint := l.Given
	if endpoint.URL != "" && endpoint.AuthURL != "" {
		return endpoint, nil
	}
	provider, err := l.Provider(ctx)
	if err != nil {
		return endpoint, fmt.Errorf("%w. Set sdn_url and sdn_auth_url to do without asking the engine", err)
	}
	endpoint.URL, endpoint.AuthURL = cmp.Or(endpoint.URL, provider.URL), cmp.Or(endpoint.AuthURL, provider.AuthURL)
	return endpoint, nil
}

// Northbound is for ovn.New.
func (l *Locator) Northbound(ctx context.Context) (ovn.Settings, error) {
	settings := l.GivenOVN
	if !l.HasOVN() {
		return settings, fmt.Errorf("%w in the provider block, "+
			"and ovn_northbound unless it is at port 6641 of the SDN service's host. "+
			"ZVIRT_OVN_* count only for the engine in ZVIRT_URL, if that is set", ovn.ErrNotConfigured)
	}
	if settings.Address != "" {
		return settings, nil
	}
	endpoint, err := l.Endpoint(ctx)
	settings.Address = ovn.DefaultAddress(hostOf(endpoint.URL))
	return settings, err
}
