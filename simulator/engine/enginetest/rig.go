package enginetest

import (
	"net/url"
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator/engine"
)

// Rig is a frozen engine, so a test decides when each asynchronous step happens.
// Its calls are written as "METHOD /path".
type Rig struct {
	*engine.Engine
	t    *testing.T
	user string
	fail bool
}

func NewRig(t *testing.T) Rig {
	e := engine.New(engine.Config{})
	e.Freeze()
	return Rig{Engine: e, t: t, user: engine.AdminUsername}
}

// NewRemoteRig has the second data center too.
func NewRemoteRig(t *testing.T) Rig {
	r := NewRig(t)
	r.Engine = engine.New(engine.Config{SecondDataCenter: true})
	r.Freeze()
	return r
}

// Limited returns a rig that calls as the limited user.
func (r Rig) Limited() Rig { r.user = engine.LimitedUsername; return r }

// Failing returns a rig whose calls leave work that fails.
func (r Rig) Failing() Rig { r.fail = true; return r }

// Call makes a call that may be refused.
func (r Rig) Call(request, body string) engine.Reply {
	method, path, _ := strings.Cut(request, " ")
	return r.DoAs(engine.WithTask(r.t.Context(), &engine.Task{Fail: r.fail}), r.user, method, path, body)
}

// Send makes a call that must succeed, and leaves its steps pending.
func (r Rig) Send(request, body string) engine.Reply {
	r.t.Helper()
	reply := r.Call(request, body)
	if err := reply.Err(); err != nil {
		r.t.Fatalf("%s: %v", request, err)
	}
	return reply
}

// Run is Send, and then all steps.
func (r Rig) Run(request, body string) engine.Reply {
	r.t.Helper()
	defer r.Settle()
	return r.Send(request, body)
}

// Settle runs steps until none is left.
func (r Rig) Settle() {
	for r.Step() {
		continue
	}
}

func (r Rig) Get(path string) engine.Reply {
	r.t.Helper()
	return r.Send("GET "+path, "")
}

// Create runs a POST, and returns the path of what it made.
func (r Rig) Create(collection, body string) (path string) {
	r.t.Helper()
	return collection + "/" + r.Run("POST "+collection, body).ID
}

// Search returns the names that a query finds.
func (r Rig) Search(collection, query string) (names []string) {
	r.t.Helper()
	for _, item := range r.Get(collection + "?search=" + url.QueryEscape(query)).Children {
		names = append(names, item.Get("name"))
	}
	return names
}

// VMAt returns the VM that a path names.
func (r Rig) VMAt(path string) engine.VM {
	r.t.Helper()
	vm, ok := r.VM(IDOf(path))
	if !ok {
		r.t.Fatalf("%s is gone", path)
	}
	return vm
}
