package sdn

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Options configure a Service.
type Options struct {
	// Host is where to listen. Default: 127.0.0.1.
	Host string
	// Certificate identifies all three listeners.
	Certificate tls.Certificate
	// ClientCAs issue the client certificates that the embedded database accepts.
	ClientCAs *x509.CertPool
	// Northbound is the address of a database, watched by ovn-northd, to use
	// instead of the embedded one. An "ssl:" one is shown Certificate and
	// verified against ClientCAs.
	Northbound string
	// Login exchanges a password for a token, and UserOf tells whose a token is.
	Login  func(user, password string) (token string, err error)
	UserOf func(token string) (user string, ok bool)
	// Admin is the one user who may call the API. Default: admin@internal.
	Admin string
	// Wrap, if set, goes around both HTTPS handlers and the embedded database, to log requests or inject faults.
	Wrap func(http.Handler) http.Handler
}

// Service is a running SDN.
type Service struct {
	// URL and AuthURL are as the engine reports them: https://HOST:PORT and https://HOST:PORT/v2.0/.
	URL, AuthURL string
	// Northbound is the address of the database, such as ssl:HOST:PORT.
	Northbound string

	options     Options
	store       *store
	connections atomic.Int64
	down        atomic.Bool
	closers     []func()
	closing     sync.Once
}

// Start starts an SDN. The caller must Close it.
func Start(options Options) (*Service, error) {
	if options.Login == nil || options.UserOf == nil {
		return nil, errors.New("sdn: Login and UserOf are required")
	}
	options.Host = cmp.Or(options.Host, "127.0.0.1")
	options.Admin = cmp.Or(options.Admin, "admin@internal")
	if options.ClientCAs == nil {
		options.ClientCAs = x509.NewCertPool()
	}
	s := &Service{options: options, Northbound: options.Northbound}
	if err := s.start(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Service) start() (err error) {
	address, embedded := s.Northbound, s.Northbound == ""
	if embedded {
		socket, err := s.startDatabase()
		if err != nil {
			return err
		}
		if s.Northbound, err = s.publishDatabase(socket); err != nil {
			return err
		}
		address = "unix:" + socket
	}
	trust := &tls.Config{Certificates: []tls.Certificate{s.options.Certificate}, RootCAs: s.options.ClientCAs}
	if s.store, err = openStore(address, trust, embedded); err != nil {
		return err
	}
	s.onClose(s.store.client.Close)

	if s.URL, err = s.serve(s.authorized(s.Internal())); err != nil {
		return err
	}
	identity, err := s.serve(http.HandlerFunc(s.serveIdentity))
	s.AuthURL = identity + "/v2.0/"
	return err
}

func (s *Service) listen(config *tls.Config) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", net.JoinHostPort(s.options.Host, "0"))
	if err != nil {
		return nil, err
	}
	config.Certificates = []tls.Certificate{s.options.Certificate}
	return tls.NewListener(listener, config), nil
}

func (s *Service) address(listener net.Listener) string {
	return net.JoinHostPort(s.options.Host, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
}

func (s *Service) serve(handler http.Handler) (string, error) {
	listener, err := s.listen(&tls.Config{})
	if err != nil {
		return "", err
	}
	if s.options.Wrap != nil {
		handler = s.options.Wrap(handler)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	server.SetKeepAlivesEnabled(false) // The real service speaks HTTP/1.0.
	go func() { _ = server.Serve(listener) }()
	s.onClose(func() { server.Close() })
	return "https://" + s.address(listener), nil
}

func (s *Service) onClose(closer func()) { s.closers = append(s.closers, closer) }

// Close stops the listeners and drops the embedded database.
func (s *Service) Close() {
	s.closing.Do(func() {
		for _, closer := range slices.Backward(s.closers) {
			closer()
		}
	})
}

// NorthboundConnections counts the clients that have come to the embedded database.
func (s *Service) NorthboundConnections() int { return int(s.connections.Load()) }

// Internal is the network API without the token check and without Options.Wrap.
func (s *Service) Internal() http.Handler { return http.HandlerFunc(s.serveNetwork) }

// Call makes one request to Internal, with a path such as "ports?device_id=ID".
// It sends request and fills reply as JSON; either may be nil. A refusal is a *Fault.
func (s *Service) Call(method, path string, request, reply any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	incoming, err := http.NewRequestWithContext(context.Background(), method, "/v2.0/"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	recorder := httptest.NewRecorder()
	s.Internal().ServeHTTP(recorder, incoming)
	if recorder.Code >= http.StatusBadRequest {
		var refusal faultBody
		return cmp.Or[error](json.Unmarshal(recorder.Body.Bytes(), &refusal), &refusal.Error)
	}
	if reply == nil || recorder.Code == http.StatusNoContent {
		return nil
	}
	return json.Unmarshal(recorder.Body.Bytes(), reply)
}
