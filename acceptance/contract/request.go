package contract

import (
	"fmt"
	"net/http"
	"net/http/httptrace"
	"strings"
	"time"
)

// request is a call to the API. It is sent when it is given an expectation.
type request struct {
	script             *script
	method, path, body string
	// beforeBody, if set, runs once the engine has read the headers and asked for the body.
	beforeBody func()
}

func (s *script) request(method, path, body string) request {
	return request{script: s, method: method, path: s.expand(path), body: s.expand(body)}
}

func (s *script) get(path string) request        { return s.request(http.MethodGet, path, "") }
func (s *script) post(path, body string) request { return s.request(http.MethodPost, path, body) }
func (s *script) put(path, body string) request  { return s.request(http.MethodPut, path, body) }
func (s *script) delete(path string) request     { return s.request(http.MethodDelete, path, "") }

// act posts an action without parameters.
func (s *script) act(path string) request { return s.post(path, "<action/>") }

func (r request) String() string { return r.method + " " + r.path }

// once sends the request, with the headers that the provider sends.
func (r request) once() *reply {
	s := r.script
	if s.ctx.Err() != nil {
		s.hurried = false
		s.abort("interrupted")
	}
	header := http.Header{
		"Authorization": {"Bearer " + s.token}, "Version": {"4"}, "Accept": {"application/xml"},
		"Accept-Language": {"en-US"},
	}
	if r.body != "" {
		header.Set("Content-Type", "application/xml")
	}
	if r.method != http.MethodGet {
		header.Set("Correlation-Id", s.values["correlation"])
	}
	address := s.site.URL + strings.NewReplacer(" ", "%20", `"`, "%22").Replace(r.path)
	ctx := s.ctx
	if r.beforeBody != nil {
		header.Set("Expect", "100-continue")
		ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{Got100Continue: r.beforeBody})
	}
	got, err := s.send(ctx, r.method, address, r.body, header)
	if err != nil {
		s.abort(fmt.Sprintf("%s: %v", r, err))
	}
	s.noteCreation(r, got)
	return got
}

// patiently sends the request again while it meets a lock, unless it is meant to meet one.
func (r request) patiently() *reply {
	for started := time.Now(); ; {
		if got := r.once(); !got.isBusy() || r.script.hurried || !r.script.pause(started) {
			return got
		}
	}
}
