package rest

import "fmt"

// Handler serves a call: it sets the reply, or returns a fault.
type Handler func(*Call) error

type route struct {
	Operation string // as refusals name it, such as "add VM"
	root      string // of the request body, if there is one
	handle    Handler
}

// Routes are keyed by method and path, with * for each id.
type Routes map[string]route

// Get adds a query.
func (r Routes) Get(path string, handle Handler) { r.add("GET "+path, route{handle: handle}) }

// Post adds a command whose body has that root element.
func (r Routes) Post(path, operation, root string, handle Handler) {
	r.add("POST "+path, route{operation, root, handle})
}

// Act adds an action, such as "/vms/*/start".
func (r Routes) Act(path, operation string, handle Handler) {
	r.Post(path, operation, "action", handle)
}

// Put adds an update whose body has that root element.
func (r Routes) Put(path, operation, root string, handle Handler) {
	r.add("PUT "+path, route{operation, root, handle})
}

// Remove adds a deletion.
func (r Routes) Remove(path, operation string, handle Handler) {
	r.add("DELETE "+path, route{Operation: operation, handle: handle})
}

// add stops the engine from starting with a route that is declared wrongly.
func (r Routes) add(key string, added route) {
	if _, taken := r[key]; taken {
		panic(key + " is routed twice")
	}
	if added.root != "" && bodyTypes[added.root] == nil {
		panic(fmt.Sprintf("%s: bodyTypes lacks %q", key, added.root))
	}
	r[key] = added
}

// routeOwn adds the endpoints that belong to no domain.
func (s *Server) routeOwn(r Routes) {
	r.Get("/", (*Call).showRoot)
	r.Get("/events", (*Call).listEvents)
	r.Get("/events/*", (*Call).showEvent)
	r.Get("/jobs", AdminOnly(List(&s.store.Jobs, "jobs", jobFields)))
	r.Get("/jobs/*", Get(&s.store.Jobs))
}
