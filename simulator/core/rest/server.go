package rest

import (
	"net/http"
	"sync"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
)

// Config is what a server starts with.
type Config struct {
	CA     []byte        // PEM
	OpTime time.Duration // how long each asynchronous step takes
	Costs  bool          // requests take the time in cost.go
}

// Server serves the REST API of a store. Its methods are safe for concurrent use.
type Server struct {
	routes Routes

	mu     sync.Mutex
	store  *model.Store
	config Config

	processor sync.Mutex // held while a request is charged

	idle    *sync.Cond
	pending int
	stopped bool
	frozen  bool
	held    []func()

	sessions        map[string]*session
	logins, logouts int
}

// NewServer adds the endpoints that belong to no domain to routes, and serves them all on mux, with sign-in.
func NewServer(mux *http.ServeMux, store *model.Store, routes Routes, config Config) *Server {
	s := &Server{routes: routes, store: store, config: config, sessions: map[string]*session{}}
	s.idle = sync.NewCond(&s.mu)
	s.routeOwn(routes)
	mux.HandleFunc("POST /ovirt-engine/sso/oauth/token", s.serveToken)
	mux.HandleFunc("POST /ovirt-engine/services/sso-logout", s.serveLogout)
	mux.HandleFunc("GET /ovirt-engine/services/pki-resource", s.serveCA)
	mux.HandleFunc(model.APIPath, s.serveAPI)
	mux.HandleFunc(model.APIPath+"/", s.serveAPI)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		errorPage(w, http.StatusNotFound, "404 - Not Found")
	})
	return s
}

// Lock takes the mutex that guards the store and returns its release, for use with defer.
// It is for code that runs outside a call: handlers and their steps hold it already.
func (s *Server) Lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}
