package sdn

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/locks"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/transport"
)

// Endpoint says where the service is and who calls it.
type Endpoint struct {
	// URL and AuthURL may end in /v2.0 or not.
	URL, AuthURL       string
	Username, Password string
}

// Options configure a Client.
type Options struct {
	Transport *transport.Transport
	// Waiter paces the attempts to get a fixed address, along with all other waiting, and has the DoubtWindow.
	Waiter *client.Client
	// Locate is called on first use, and again until it has succeeded.
	Locate func(context.Context) (Endpoint, error)
	// Northbound, where it can be reached, tells what the service hides. Only MAC learning and IPv6 subnets need it.
	Northbound ovn.Northbound
	// AddressWait is how long a NIC waits for another VM to give up its fixed address. Default: 30 seconds.
	AddressWait time.Duration
}

// Client calls the service. It is safe for concurrent use, and a process must
// have only one, since the service has no locks of its own.
type Client struct {
	options Options
	session *transport.Session
	locks   locks.Table
	// locating guards located.
	locating locks.Mutex
	located  *Endpoint
	// claims holds the fixed addresses that calls to EnsureNICPort are after.
	claims sync.Map
}

// New returns a Client. It contacts nothing until it is used.
func New(options Options) *Client {
	options.AddressWait = cmp.Or(options.AddressWait, 30*time.Second)
	c := &Client{options: options}
	c.session = transport.NewSession(c.signIn, func(header http.Header, token string) { header.Set("X-Auth-Token", token) })
	return c
}

// holding runs work under the lock of a T. Who needs two takes the router's before the network's.
func holding[T any](ctx context.Context, c *Client, id string, work func() error) error {
	unlock, err := locks.Lock[T](ctx, &c.locks, strings.ToLower(id))
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}

// CheckURL tells what is wrong with an Endpoint's URL or AuthURL, without connecting.
func CheckURL(address string) error {
	_, err := apiRoot(address)
	return err
}

func apiRoot(address string) (string, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || parsed.Host == "" || parsed.User != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return "", errors.New("must be an address such as https://engine.example.com:9696, with no user or password in it")
	}
	if host := parsed.Hostname(); parsed.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return "", fmt.Errorf("%s would get the password unencrypted; use https://", parsed.Host)
	}
	return parsed.Scheme + "://" + parsed.Host + strings.TrimSuffix(strings.TrimRight(parsed.EscapedPath(), "/"), "/v2.0") + "/v2.0/", nil
}

func (c *Client) endpoint(ctx context.Context) (Endpoint, error) {
	unlock, err := c.locating.Lock(ctx)
	if err != nil {
		return Endpoint{}, err
	}
	defer unlock()
	if c.located != nil {
		return *c.located, nil
	}
	endpoint, err := c.options.Locate(ctx)
	if err != nil {
		return Endpoint{}, fmt.Errorf("locating the SDN service: %w", err)
	}
	if endpoint.URL, err = apiRoot(endpoint.URL); err != nil {
		return Endpoint{}, fmt.Errorf("sdn_url %w", err)
	}
	if endpoint.AuthURL, err = apiRoot(endpoint.AuthURL); err != nil {
		return Endpoint{}, fmt.Errorf("sdn_auth_url %w", err)
	}
	c.located = &endpoint
	return endpoint, nil
}

func (c *Client) signIn(ctx context.Context) (string, error) {
	endpoint, err := c.endpoint(ctx)
	if err != nil {
		return "", err
	}
	credentials := map[string]string{"username": endpoint.Username, "password": endpoint.Password}
	var reply struct {
		Access struct{ Token struct{ ID string } }
	}
	request := transport.Request{Method: http.MethodPost, URL: endpoint.AuthURL + "tokens", Secret: true, Repeatable: true}
	err = c.exchange(ctx, request, wrap("auth", wrap("passwordCredentials", credentials)), &reply)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Message = transport.WithoutPassword(fault.Message)
		if fault.Status == http.StatusUnauthorized || fault.Status == http.StatusForbidden {
			err = fmt.Errorf("%w: %w", transport.ErrCredentialsRefused, err)
		}
	}
	if err == nil && reply.Access.Token.ID == "" {
		err = errors.New("the reply has no token; check sdn_auth_url")
	}
	if err != nil {
		return "", fmt.Errorf("signing in to the SDN service as %s: %w", endpoint.Username, err)
	}
	return reply.Access.Token.ID, nil
}

// send makes a signed request, whose URL is given from the API's root.
func (c *Client) send(ctx context.Context, request transport.Request, body, reply any) error {
	endpoint, err := c.endpoint(ctx)
	if err != nil {
		return err
	}
	request.URL, request.Session = endpoint.URL+request.URL, c.session
	return c.exchange(ctx, request, body, reply)
}

// exchange leaves reply alone when the real one was lost and request.Landed found the write done.
func (c *Client) exchange(ctx context.Context, request transport.Request, body, reply any) (err error) {
	request.Header = http.Header{"Accept": {"application/json"}, "Content-Type": {"application/json"}}
	request.Foreign, request.DoubtWindow = transport.IsForeign, c.options.Waiter.DoubtWindow
	request.Judge = judge
	if body != nil {
		if request.Body, err = json.Marshal(body); err != nil {
			return err
		}
	}
	response, err := c.options.Transport.Do(ctx, request)
	switch {
	case err != nil:
		return err
	case response.Status >= http.StatusMultipleChoices:
		return transport.WithDoubt(faultOf(response), response.Doubt)
	case reply == nil || response.Recovered:
		return nil
	}
	if err := json.Unmarshal(response.Body, reply); err != nil {
		return fmt.Errorf("%w from %s: %w", errUnreadable, request.URL, err)
	}
	return nil
}

var errUnreadable = errors.New("unreadable reply")

func wrap[T any](key string, value T) map[string]T { return map[string]T{key: value} }
