package rest

type Handler func(*Call) error

type route struct {
	Operation string // as refusals name it, such as "add VM"
	root      string // of the request body, if there is one
	handle    Handler
}

// Routes are keyed by method and path, with * for each id.
type Routes map[string]route

func (r Routes) Get(path string, handle Handler) { r["GET "+path] = route{handle: handle} }

func (r Routes) Post(path, operation, root string, handle Handler) {
	r["POST "+path] = route{operation, root, handle}
}

func (r Routes) Act(path, operation string, handle Handler) {
	r.Post(path, operation, "action", handle)
}

func (r Routes) Put(path, operation, root string, handle Handler) {
	r["PUT "+path] = route{operation, root, handle}
}

func (r Routes) Remove(path, operation string, handle Handler) {
	r["DELETE "+path] = route{Operation: operation, handle: handle}
}

// routeOwn adds the endpoints that belong to no domain.
func (s *Server) routeOwn(r Routes) {
	r.Get("/", (*Call).showRoot)
	r.Get("/events", (*Call).listEvents)
	r.Get("/events/*", (*Call).showEvent)
	r.Get("/jobs", AdminOnly(List(&s.store.Jobs, "jobs", jobFields)))
	r.Get("/jobs/*", Get(&s.store.Jobs))
}
