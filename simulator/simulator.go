package simulator

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/sdn"
)

// Options configure a simulator. The zero value is a fast one on loopback.
type Options struct {
	Listen        string        // default 127.0.0.1:0
	OpTime        time.Duration // how long each asynchronous step takes
	Latency       time.Duration // a round trip: one per request, two more per connection
	EngineCosts   bool          // each request takes as long as it was measured to on a real engine
	OVNNorthbound string        // a real OVN database to use instead of the embedded one

	Empty            bool // has no data center, and nothing that would be in one
	SecondDataCenter bool // adds Remote, which enforces quotas
	AutoHostNetworks bool // hosts take each network that their cluster gets
}

// Simulator is a running stand-in engine. The methods of the embedded Engine
// inspect it and steer its guests.
type Simulator struct {
	*engine.Engine
	traffic

	URL                              string // ends in /ovirt-engine/api
	Username, Password               string
	LimitedUsername, LimitedPassword string
	CAFile                           string
	OVNCertFile, OVNKeyFile          string // a client of the northbound database
	SDN                              *sdn.Service
	IDs                              engine.Inventory

	authority *authority
	front     *frontEnd
	dir       string
}

// Start returns a simulator that is ready for requests.
func Start(options Options) (*Simulator, error) {
	s := &Simulator{
		Username: engine.AdminUsername, Password: rand.Text(),
		LimitedUsername: engine.LimitedUsername, LimitedPassword: rand.Text(),
		IDs: engine.IDs,
	}
	s.closed = make(chan struct{})
	s.SetLatency(options.Latency)
	if err := s.start(options); err != nil {
		s.Close()
		return nil, fmt.Errorf("starting the simulator: %w", err)
	}
	return s, nil
}

func (s *Simulator) start(options Options) error {
	address := cmp.Or(options.Listen, "127.0.0.1:0")
	host, err := reachableHost(address)
	if err != nil {
		return err
	}
	if s.dir, err = os.MkdirTemp("", "zvirt-sim-"); err != nil {
		return err
	}
	if s.authority, err = newAuthority(); err != nil {
		return err
	}
	if s.CAFile, err = s.writeFile("ca.pem", s.authority.pem); err != nil {
		return err
	}
	certificate, err := s.authority.certificate(host)
	if err != nil {
		return err
	}
	s.Engine = engine.New(engine.Config{
		AdminPassword: s.Password, LimitedPassword: s.LimitedPassword, CA: s.authority.pem,
		OpTime: options.OpTime, Costs: options.EngineCosts,
		Empty: options.Empty, SecondDataCenter: options.SecondDataCenter, AutoHostNetworks: options.AutoHostNetworks,
	})
	s.sender, s.showJob = s.tokenOwner, s.ShowJob
	if err := s.startSDN(host, options.OVNNorthbound, certificate); err != nil {
		return err
	}
	s.front = &frontEnd{
		address: address, handler: s.intercept(s.Engine, false),
		// Like the engine's, it offers HTTP/1.1 only.
		config: &tls.Config{Certificates: []tls.Certificate{certificate}, GetConfigForClient: s.handshake},
	}
	if err := s.front.listen(); err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(s.front.address)
	s.URL = "https://" + net.JoinHostPort(host, port) + engine.APIPath
	return nil
}

func (s *Simulator) tokenOwner(r *http.Request) (username string, live bool) {
	return s.UserOf(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

// reachableHost is the name under which clients find a listening address.
func reachableHost(address string) (string, error) {
	host, _, err := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return host, err
}

// Close stops the simulator and removes its files. It may be called twice.
func (s *Simulator) Close() {
	s.closeOnce.Do(func() {
		close(s.closed)
		s.takeLate()
		if s.front != nil {
			s.front.close()
		}
		if s.Engine != nil {
			s.Stop()
		}
		if s.SDN != nil {
			s.SDN.Close()
		}
		_ = os.RemoveAll(s.dir)
	})
}

// HTTPClient returns a new client that trusts the simulator's CA.
func (s *Simulator) HTTPClient() *http.Client {
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: s.authority.pool}}}
}
