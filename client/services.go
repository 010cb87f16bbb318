package client

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"time"

	"terraform-provider-zvirt/client/transport"
)

// Transport is the path of all requests, for the engine's other services to share.
func (c *Client) Transport() *transport.Transport { return c.transport }

// Trust is how the engine's certificate is verified.
func (c *Client) Trust() *tls.Config { return c.trust }

// Images returns the HTTP client for the hosts' image daemons, and how long one of them may stay silent.
// Storage may be slower to answer than the engine, so a short request_timeout does not apply.
func (c *Client) Images() (*http.Client, time.Duration) {
	return c.http, max(c.config.RequestTimeout, transport.DefaultRequestTimeout)
}

// Downloads returns a transport for servers other than the engine. It trusts the
// same CAs, and checks certificates even where the engine's is not checked.
func (c *Client) Downloads() http.RoundTripper {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	for _, ca := range c.config.CAs {
		roots.AppendCertsFromPEM(ca)
	}
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots},
		DisableKeepAlives: true, ResponseHeaderTimeout: c.config.RequestTimeout,
	}
}
