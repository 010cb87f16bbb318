package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	ovirtclientlog "github.com/ovirt/go-ovirt-client-log/v3"
	ovirtclient "github.com/ovirt/go-ovirt-client/v3"
	"golang.org/x/time/rate"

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
	// CacheLife is how long an answer about the inventory is reused. It can be changed until the first request.
	CacheLife time.Duration
	// DoubtWindow is how long a write whose reply was lost may stay unseen before it is sent again. So can this.
	DoubtWindow time.Duration
	// ReadAheadLife is how long an object that was read ahead may serve a refresh. So can this.
	ReadAheadLife time.Duration

	config    Config
	root      string // ends in /ovirt-engine
	http      *http.Client
	trust     *tls.Config
	transport *transport.Transport
	session   *transport.Session
	poller    *poller
	locks     locks.Table
	cache     sync.Map // a question to its *answer
	shelves   sync.Map // the key of some Pages to their *shelf
	questions sync.Map // a question to how often it has come
	slow      sync.Map // the collections whose search has been slow
	// writing is set before the first write.
	writing atomic.Bool
	// labelsReplies is set once the engine is seen to put a correlation id on its replies.
	labelsReplies atomic.Bool
}

// Part is the requests about one sort of object: a struct that embeds the *Client, in a package below this one.
type Part interface{ connection() *Client }

func (c *Client) connection() *Client { return c }

// Lock serialises this process's work on the T with an id, since the engine refuses instead of queueing.
func Lock[T any](ctx context.Context, c Part, ids ...string) (unlock func(), err error) {
	return locks.Lock[T](ctx, &c.connection().locks, ids...)
}

// New returns a Client. It sends nothing yet.
func New(config Config) (*Client, error) {
	root, err := ParseURL(config.URL)
	if err != nil {
		return nil, err
	}
	trust := ovirtclient.TLS().CACertsFromSystem()
	for _, ca := range config.CAs {
		trust = trust.CACertsFromMemory(ca)
	}
	if config.Insecure {
		trust.Insecure()
	}
	// The library only supplies the HTTP client. Without a function to verify the connection, it does not sign in.
	silent := ovirtclientlog.NewNOOPLogger()
	library, err := ovirtclient.NewWithVerify(root+"/api", config.Username, config.Password, trust, silent, nil, nil)
	if err != nil {
		return nil, fmt.Errorf("preparing the connection: %w", err)
	}
	httpClient := library.GetHTTPClient()
	pool, ok := httpClient.Transport.(*http.Transport)
	if !ok {
		return nil, errors.New("go-ovirt-client no longer uses the standard HTTP transport")
	}
	httpClient.Transport = &lanes{model: pool}
	c := &Client{CacheLife: 10 * time.Second, config: config, root: root, http: &httpClient, trust: pool.TLSClientConfig.Clone()}
	c.DoubtWindow = min(30*time.Second, cmp.Or(config.RequestTimeout, transport.DefaultRequestTimeout))
	c.ReadAheadLife = 10 * time.Minute // longer than the refresh of thousands of VMs, or its pages would be read over and over
	c.transport = transport.New(c.http, config.Options)
	c.session = transport.NewSession(c.login, func(header http.Header, token string) {
		header.Set("Authorization", "Bearer "+token)
	})
	c.poller = &poller{limiter: rate.NewLimiter(pollRate, pollBurst)}
	return c, nil
}

// Transport is the path of all requests, for the engine's other services to share.
func (c *Client) Transport() *transport.Transport { return c.transport }

// Trust is how the engine's certificate is verified.
func (c *Client) Trust() *tls.Config { return c.trust }

// Images returns the HTTP client for the hosts' image daemons, and how long one of them may stay silent.
// Storage may be slower to answer than the engine, so a short request_timeout does not apply.
func (c *Client) Images() (*http.Client, time.Duration) {
	return c.http, max(c.config.RequestTimeout, transport.DefaultRequestTimeout)
}

// RetryTimeout is how long a passing fault may last.
func (c *Client) RetryTimeout() time.Duration { return c.config.RetryTimeout }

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
