package engine

import (
	"net/http"
	"sync"
	"time"
)

// Where the services are.
const (
	APIPath   = "/ovirt-engine/api"
	ImagePath = "/images/"
)

// Config is what an engine starts with.
type Config struct {
	AdminPassword, LimitedPassword string
	CA                             []byte // PEM
	OpTime                         time.Duration
	FollowCost                     time.Duration
	SecondDataCenter               bool
	AutoHostNetworks               bool
}

// Engine is an http.Handler. Its methods are safe for concurrent use.
type Engine struct {
	mux    *http.ServeMux
	routes routes

	mu      sync.Mutex
	config  Config
	idle    *sync.Cond
	pending int
	stopped bool
	frozen  bool
	held    []func()

	accounts        map[string]*account
	sessions        map[string]*session
	logins, logouts int

	dataCenters    table[*dataCenter]
	clusters       table[*cluster]
	hosts          table[*host]
	domains        table[*domain]
	vms            table[*vm]
	templates      table[*template]
	disks          table[*disk]
	diskProfiles   table[*diskProfile]
	networks       table[*network]
	vnicProfiles   table[*vnicProfile]
	tags           table[*tag]
	affinityGroups table[*affinityGroup]
	instanceTypes  table[*instanceType]
	networkFilters table[*networkFilter]
	providers      table[*provider]
	qoss           table[*qos]
	transfers      table[*transfer]
	directory      table[*principal] // the accounts that exist, registered or not
	quotas         table[*quota]
	principals     table[*principal]
	roles          table[*role]
	jobs           table[*job]
	grants         map[string][]*permission // by the id of their object
	macs           map[string]*vm
	events         []*event

	sdn     SDN
	lastMAC int
	guests  map[string]*Guest
	power   []PowerEvent
}

// New returns an engine that holds the inventory of IDs.
func New(config Config) *Engine {
	e := &Engine{
		config: config, mux: http.NewServeMux(),
		sessions: map[string]*session{}, grants: map[string][]*permission{},
		macs: map[string]*vm{}, guests: map[string]*Guest{},
	}
	e.idle = sync.NewCond(&e.mu)
	e.seed()
	e.routes = e.api()
	e.mux.HandleFunc("POST /ovirt-engine/sso/oauth/token", e.serveToken)
	e.mux.HandleFunc("POST /ovirt-engine/services/sso-logout", e.serveLogout)
	e.mux.HandleFunc("GET /ovirt-engine/services/pki-resource", e.serveCA)
	e.mux.HandleFunc("OPTIONS "+ImagePath+"{ticket}", e.serveImage)
	e.mux.HandleFunc("PUT "+ImagePath+"{ticket}", e.serveImage)
	e.mux.HandleFunc(APIPath, e.serveAPI)
	e.mux.HandleFunc(APIPath+"/", e.serveAPI)
	e.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { errorPage(w, http.StatusNotFound, "404 - Not Found") })
	return e
}

func (e *Engine) ServeHTTP(w http.ResponseWriter, r *http.Request) { e.mux.ServeHTTP(w, r) }

// lock takes the mutex and returns its release, for use with defer.
func (e *Engine) lock() func() {
	e.mu.Lock()
	return e.mu.Unlock
}
