package provider

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

const (
	envPrefix     = "ZVIRT_"
	resolverLimit = 2 * time.Second
)

// keepEnginesApart is for a block whose url is not the engine in ZVIRT_URL, to which the other variables belong.
// Their addresses would take this engine's changes to the other one, so they are dropped.
// Accounts and trust may be shared by both, so they stay, with a warning.
func (c *Config) keepEnginesApart(block Config, d *schema.Diagnostics) {
	own, other := engineAt(block.URL.Get()), engineAt(os.Getenv(schema.Variable(envPrefix, "url")))
	if own == nil || other == nil || isSameEngine(own, other) {
		return
	}
	// Two names at one place are an alias, or two engines behind one proxy. In that doubt everything stays.
	mayBeOne := isSamePlace(own, other)
	isForeign := func(address schema.String) bool {
		return !mayBeOne && (!isOn(address.Get(), own.Hostname()) || isOn(address.Get(), other.Hostname()))
	}
	if isForeign(c.SDNURL) {
		Schema.Copy(c, block, attr.SDNURL)
	}
	if isForeign(c.SDNAuthURL) {
		Schema.Copy(c, block, attr.SDNAuthURL)
	}
	if block.OVNNorthbound.IsNull() && isForeign(c.OVNNorthbound) {
		Schema.Copy(c, block, attr.OVNNorthbound)
		if block.OVNCertFile.IsNull() && block.OVNKeyFile.IsNull() { // half a pair is of no use
			Schema.Copy(c, block, attr.OVNCertFile, attr.OVNKeyFile)
		}
	}

	shared := Schema.Changed(block, *c).Only(attr.Username, attr.Password, attr.SDNUsername, attr.SDNPassword,
		attr.CAFile, attr.CAPEM, attr.Insecure, attr.OVNCertFile, attr.OVNKeyFile)
	if mayBeOne {
		shared = shared.With(Schema.Changed(block, *c).Only(attr.SDNURL, attr.SDNAuthURL, attr.OVNNorthbound))
	}
	if !c.Insecure.Get() {
		shared = shared.Without(attr.Insecure)
	}
	if len(shared) > 0 {
		d.Warnf(nil, "Settings of another engine",
			"The provider block for %s takes %s from the environment, whose ZVIRT_URL names another engine, %s. "+
				"Set them in the block, or unset ZVIRT_URL if they are meant for both.", own.Host, shared, other.Host)
	}
}

// engineAt returns nil for a text that names no engine.
func engineAt(text string) *url.URL {
	root, err := client.ParseURL(text)
	if err != nil {
		return nil
	}
	address, _ := url.Parse(root) // ParseURL has built it
	return address
}

func isSameEngine(a, b *url.URL) bool {
	x, y := a.Hostname(), b.Hostname()
	return (isSameName(x, y) || net.ParseIP(x) != nil || net.ParseIP(y) != nil) && isSamePlace(a, b)
}

// isSamePlace reports whether two addresses lead to one path on one port of one machine.
func isSamePlace(a, b *url.URL) bool {
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	}
	if isAlike := port(a) == port(b) && a.Path == b.Path; !isAlike || isSameName(a.Hostname(), b.Hostname()) {
		return isAlike
	}
	ctx, cancel := context.WithTimeout(context.Background(), resolverLimit)
	defer cancel()
	x, _ := net.DefaultResolver.LookupHost(ctx, a.Hostname()) // a name that does not resolve is nowhere
	y, _ := net.DefaultResolver.LookupHost(ctx, b.Hostname())
	return slices.ContainsFunc(x, func(address string) bool { return slices.Contains(y, address) })
}

func isSameName(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, "."), strings.TrimSuffix(b, "."))
}

// isOn reports whether a URL, or a database's address such as ssl:HOST:PORT, has a host.
func isOn(address, host string) bool {
	_, place, _ := strings.Cut(strings.TrimSpace(address), ":")
	parsed, err := url.Parse("//" + strings.TrimLeft(place, "/"))
	return err == nil && isSameName(parsed.Hostname(), host)
}
