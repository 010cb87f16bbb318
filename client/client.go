package client

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"

	ovirtclientlog "github.com/ovirt/go-ovirt-client-log/v3"
	ovirtclient "github.com/ovirt/go-ovirt-client/v3"

	"terraform-provider-zvirt/client/locks"
	"terraform-provider-zvirt/client/transport"
)

// Config says which engine to talk to, and how.
type Config struct {
	URL      string // any form that ParseURL takes
	Username string
	Password string
	CAs      [][]byte // PEM, trusted beside the system's
	Insecure bool
	transport.Options
}

// Client is a connection to one engine. It signs in on first use, and is safe for concurrent use.
type Client struct {
	// Locks serialises work on an object, since the engine refuses instead of queueing.
	Locks locks.ByID

	config    Config
	root      string // ends in /ovirt-engine
	http      *http.Client
	trust     *tls.Config
	transport *transport.Transport
	session   *transport.Session
	poller    *poller
	inventory cache
}

// New returns a Client. It sends nothing yet.
func New(config Config) (*Client, error) {
	root, err := ParseURL(config.URL)
	if err != nil {
		return nil, err
	}
	c := &Client{config: config, root: root}
	library, err := c.library()
	if err != nil {
		return nil, err
	}
	httpClient := library.GetHTTPClient()
	pool, ok := httpClient.Transport.(*http.Transport)
	if !ok {
		return nil, errors.New("go-ovirt-client no longer uses the standard HTTP transport")
	}
	httpClient.Transport = &lanes{model: pool}
	c.http, c.trust = &httpClient, pool.TLSClientConfig.Clone()
	c.transport = transport.New(c.http, config.Options)
	c.session = transport.NewSession(c.login, func(header http.Header, token string) {
		header.Set("Authorization", "Bearer "+token)
	})
	c.poller = newPoller(c)
	return c, nil
}

// library returns a go-ovirt-client that has not signed in.
func (c *Client) library() (ovirtclient.ClientWithLegacySupport, error) {
	trust := ovirtclient.TLS().CACertsFromSystem()
	for _, ca := range c.config.CAs {
		trust = trust.CACertsFromMemory(ca)
	}
	if c.config.Insecure {
		trust.Insecure()
	}
	library, err := ovirtclient.NewWithVerify(c.root+"/api", c.config.Username, c.config.Password,
		trust, ovirtclientlog.NewNOOPLogger(), nil, nil)
	if err != nil {
		return nil, fmt.Errorf("preparing the connection: %w", err)
	}
	return library, nil
}
