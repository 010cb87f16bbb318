package ovn

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ovn-kubernetes/libovsdb/client"
)

// Settings say where the database is and how to get in.
type Settings struct {
	// Address is ssl:HOST:PORT, tcp:HOST:PORT on loopback, or unix:/PATH.
	Address string
	// Trust verifies an "ssl:" server. Nil means the system's CAs.
	Trust *tls.Config
	// CertFile and KeyFile are the PEM client certificate, which "ssl:" needs.
	CertFile, KeyFile string
	// RetryTimeout is how long an outage is waited out. A database that has never answered gets a few seconds of it.
	RetryTimeout time.Duration
}

// DefaultAddress is where engine setup puts the database of the SDN on host.
func DefaultAddress(host string) string { return "ssl:" + net.JoinHostPort(host, "6641") }

// CheckAddress tells what is wrong with a Settings.Address, without connecting.
func CheckAddress(address string) error {
	_, err := endpoint(address)
	return err
}

// endpoint is address as libovsdb wants it. It is never empty after the colon,
// which libovsdb would take for the machine's own database.
func endpoint(address string) (string, error) {
	scheme, place, _ := strings.Cut(strings.TrimSpace(address), ":")
	scheme = strings.ToLower(scheme)
	if scheme == "unix" && filepath.IsAbs(place) {
		return (&url.URL{Scheme: scheme, Path: place}).String(), nil
	}
	host, port, _ := net.SplitHostPort(strings.Trim(place, "/"))
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" || scheme != "ssl" && scheme != "tcp" {
		return "", fmt.Errorf("%q is not a database address; write ssl:HOST:6641, tcp:127.0.0.1:PORT or unix:/PATH", address)
	}
	if ip, _ := netip.ParseAddr(host); scheme == "tcp" && !ip.IsLoopback() && !strings.EqualFold(host, "localhost") {
		return "", fmt.Errorf("%q is not encrypted, which is allowed only to loopback; write ssl:%s", address, net.JoinHostPort(host, port))
	}
	return scheme + ":" + net.JoinHostPort(host, port), nil
}

func (s Settings) clientOptions() ([]client.Option, error) {
	address, err := endpoint(s.Address)
	if err != nil {
		return nil, err
	}
	options := []client.Option{client.WithEndpoint(address)}
	if !strings.HasPrefix(address, "ssl:") {
		return options, nil
	}
	if s.CertFile == "" || s.KeyFile == "" {
		return nil, fmt.Errorf("it needs a client certificate issued by the engine's CA; %w", ErrNotConfigured)
	}
	certificate, err := tls.LoadX509KeyPair(s.CertFile, s.KeyFile)
	if err != nil {
		return nil, fmt.Errorf("reading ovn_cert_file and ovn_key_file: %w", err)
	}
	config := &tls.Config{}
	if s.Trust != nil {
		config = s.Trust.Clone()
	}
	config.Certificates, config.NextProtos = []tls.Certificate{certificate}, nil
	return append(options, client.WithTLSConfig(config)), nil
}
