package enginetest

import (
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/simulator/engine"
)

// Refused makes a call that must fail with that status and text.
func (r Rig) Refused(status int, text, request, body string) {
	r.t.Helper()
	reply := r.Call(request, body)
	if got := reply.Get("detail") + reply.Get("fault/detail") + reply.Body; reply.Status != status || !strings.Contains(got, text) {
		r.t.Errorf("%s %s: got %d %.300s, want %d with %q", request, body, reply.Status, reply.Body, status, text)
	}
}

// Gone checks that a path names nothing.
func (r Rig) Gone(path string) {
	r.t.Helper()
	if reply := r.Call("GET "+path, ""); reply.Status != 404 || reply.Body != "" {
		r.t.Errorf("%s: got %d %.100s, want an empty 404", path, reply.Status, reply.Body)
	}
}

// Shows checks fields, given as alternating paths and values.
func (r Rig) Shows(reply engine.Reply, fields ...any) {
	r.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		if got, want := reply.Get(fields[i].(string)), fmt.Sprint(fields[i+1]); got != want {
			r.t.Errorf("%s is %q, want %q", fields[i], got, want)
		}
	}
}

func (r Rig) Equal(got, want any) {
	r.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("(-want +got):\n%s", diff)
	}
}

// Logged checks that there is an event with that code.
func (r Rig) Logged(code int) {
	r.t.Helper()
	if r.Search("/events", fmt.Sprint("type=", code)) == nil {
		r.t.Errorf("there is no event %d", code)
	}
}
