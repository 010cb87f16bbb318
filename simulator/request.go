package simulator

import (
	"net/http"
	"net/url"
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/sdn"
)

// Request is an entry of the request log.
type Request struct {
	Method string
	// Path is relative to the API for the engine's REST calls ("/vms"), and
	// whole for all others ("/ovirt-engine/sso/oauth/token", "/v2.0/ports").
	Path   string
	Query  url.Values
	Header http.Header
	Body   string    // empty for image data
	SDN    bool      // also for a transaction of the northbound database, whose Path is sdn.NorthboundPath
	Time   time.Time // of arrival

	Status  int  // 0 until answered; a lost reply, and a late request, have the status that the client never saw
	Async   bool // it started an asynchronous task
	Faulted bool // an injected fault applied to it
}

// String returns the method and the path, such as "GET /vms".
func (r Request) String() string { return r.Method + " " + r.Path }

// IsOVN reports whether the request is a transaction of the northbound database.
func (r Request) IsOVN() bool { return r.Path == sdn.NorthboundPath }

// Requests returns the log, in order of arrival.
func (t *traffic) Requests() []Request {
	t.mu.Lock()
	defer t.mu.Unlock()
	requests := make([]Request, len(t.log))
	for i, r := range t.log {
		requests[i] = *r
	}
	return requests
}

// Matching returns the logged requests that m selects.
func (t *traffic) Matching(m Match) []Request {
	return slices.DeleteFunc(t.Requests(), func(r Request) bool { return !m.selects(r) })
}

// ClearRequests empties the log.
func (t *traffic) ClearRequests() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.log = nil
}

func (t *traffic) logOutcome(entry *Request, status int, task *engine.Task) {
	t.mu.Lock()
	defer t.mu.Unlock()
	entry.Status, entry.Async = status, task.Started
}

// logged copies an entry, which a late request may be writing.
func (t *traffic) logged(entry *Request) Request {
	t.mu.Lock()
	defer t.mu.Unlock()
	return *entry
}
