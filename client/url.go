package client

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

const enginePath = "/ovirt-engine"

// ParseURL takes a bare host, the portal's address or the API's, and returns the
// engine's root, which ends in /ovirt-engine. Its errors complete "url ...".
func ParseURL(text string) (string, error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http":
		return "", errors.New("must be a host or an address such as https://engine.example.com/ovirt-engine/api")
	case address.User != nil:
		return "", errors.New("must not hold credentials; give them as username and password")
	case address.Scheme == "http" && !isLoopback(address.Hostname()):
		return "", errors.New("must use https, since http would send the password in clear")
	}
	prefix, _, found := strings.Cut(address.EscapedPath(), enginePath)
	if !found && strings.Trim(prefix, "/") != "" {
		return "", errors.New("must have no path, or one with " + enginePath + ", as in https://engine.example.com/ovirt-engine/api")
	}
	return address.Scheme + "://" + address.Host + strings.TrimRight(prefix, "/") + enginePath, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}
