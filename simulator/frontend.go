package simulator

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
)

// frontEnd is the engine's web server, which can go away and come back at the same address.
type frontEnd struct {
	handler http.Handler
	config  *tls.Config

	mu      sync.Mutex
	address string
	server  *http.Server
	closed  bool
}

func (f *frontEnd) listen() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", f.address)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: f.handler, ErrorLog: log.New(io.Discard, "", 0)}
	f.address, f.server = listener.Addr().String(), server
	go func() { _ = server.Serve(tls.NewListener(listener, f.config)) }() // ends with hangUp
	return nil
}

// hangUp breaks every connection, and refuses new ones until listen.
func (f *frontEnd) hangUp() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.server != nil {
		_ = f.server.Close()
	}
}

func (f *frontEnd) close() {
	f.mu.Lock()
	f.closed = true
	f.mu.Unlock()
	f.hangUp()
}
