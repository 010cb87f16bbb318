package engine

import (
	"net/http"
	"time"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
	"terraform-provider-zvirt/simulator/provision"
	"terraform-provider-zvirt/simulator/site"
	"terraform-provider-zvirt/simulator/storage"
)

// Config is what an engine starts with.
type Config struct {
	AdminPassword, LimitedPassword string
	CA                             []byte // PEM
	OpTime                         time.Duration
	Costs                          bool
	SecondDataCenter               bool
	Empty                          bool
	AutoHostNetworks               bool
}

// Engine is an http.Handler. Its methods are safe for concurrent use.
// Those of the embedded Server make direct calls, and steer time and sessions.
type Engine struct {
	*rest.Server
	mux   *http.ServeMux
	store *model.Store
}

// New returns an engine that holds the inventory of IDs.
func New(config Config) *Engine {
	store := model.NewStore()
	store.AutoHostNetworks = config.AutoHostNetworks
	seeder{store}.seed(config)

	routes := rest.Routes{}
	access.Route(store, routes)
	compute.Route(store, routes)
	network.Route(store, routes)
	provision.Route(store, routes)
	site.Route(store, routes)
	storage.Route(store, routes)

	mux := http.NewServeMux()
	server := rest.NewServer(mux, store, routes, rest.Config{CA: config.CA, OpTime: config.OpTime, Costs: config.Costs})
	storage.ServeImages(mux, server, store)
	return &Engine{server, mux, store}
}

func (e *Engine) ServeHTTP(w http.ResponseWriter, r *http.Request) { e.mux.ServeHTTP(w, r) }
