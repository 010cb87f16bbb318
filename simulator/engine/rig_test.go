package engine_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/simulator/engine"
)

const (
	mib    = int64(1) << 20
	gib    = int64(1) << 30
	action = "<action/>"
	absent = "12345678-0000-0000-0000-000000000000"
)

var ids = engine.IDs

// rig is a frozen engine, so a test decides when each asynchronous step happens.
// Its calls are written as "METHOD /path".
type rig struct {
	*engine.Engine
	t    *testing.T
	user string
	fail bool
}

func newRig(t *testing.T) rig {
	e := engine.New(engine.Config{})
	e.Freeze()
	return rig{Engine: e, t: t, user: engine.AdminUsername}
}

func (r rig) limited() rig { r.user = engine.LimitedUsername; return r }
func (r rig) failing() rig { r.fail = true; return r }

func (r rig) call(request, body string) engine.Reply {
	method, path, _ := strings.Cut(request, " ")
	return r.DoAs(engine.WithTask(r.t.Context(), &engine.Task{Fail: r.fail}), r.user, method, path, body)
}

// send makes a call that must succeed, and leaves its steps pending.
func (r rig) send(request, body string) engine.Reply {
	r.t.Helper()
	reply := r.call(request, body)
	if err := reply.Err(); err != nil {
		r.t.Fatalf("%s: %v", request, err)
	}
	return reply
}

// do is send, and then all steps.
func (r rig) do(request, body string) engine.Reply {
	r.t.Helper()
	defer r.settle()
	return r.send(request, body)
}

func (r rig) settle() {
	for r.Step() {
		continue
	}
}

func (r rig) get(path string) engine.Reply {
	r.t.Helper()
	return r.send("GET "+path, "")
}

func (r rig) create(collection, body string) (path string) {
	r.t.Helper()
	return collection + "/" + r.do("POST "+collection, body).ID
}

func (r rig) refused(status int, text, request, body string) {
	r.t.Helper()
	reply := r.call(request, body)
	if got := reply.Get("detail") + reply.Get("fault/detail") + reply.Body; reply.Status != status || !strings.Contains(got, text) {
		r.t.Errorf("%s %s: got %d %.300s, want %d with %q", request, body, reply.Status, reply.Body, status, text)
	}
}

func (r rig) gone(path string) {
	r.t.Helper()
	if reply := r.call("GET "+path, ""); reply.Status != 404 || reply.Body != "" {
		r.t.Errorf("%s: got %d %.100s, want an empty 404", path, reply.Status, reply.Body)
	}
}

// shows checks fields, given as alternating paths and values.
func (r rig) shows(reply engine.Reply, fields ...any) {
	r.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		if got, want := reply.Get(fields[i].(string)), fmt.Sprint(fields[i+1]); got != want {
			r.t.Errorf("%s is %q, want %q", fields[i], got, want)
		}
	}
}

func (r rig) equal(got, want any) {
	r.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("(-want +got):\n%s", diff)
	}
}

func (r rig) search(collection, query string) (names []string) {
	r.t.Helper()
	for _, item := range r.get(collection + "?search=" + url.QueryEscape(query)).Children {
		names = append(names, item.Get("name"))
	}
	return names
}

func (r rig) logged(code int) {
	r.t.Helper()
	if r.search("/events", fmt.Sprint("type=", code)) == nil {
		r.t.Errorf("there is no event %d", code)
	}
}

func idOf(path string) string { return path[strings.LastIndex(path, "/")+1:] }

// xml wraps content in the elements of a path.
func xml(path string, content ...any) string {
	name, rest, nested := strings.Cut(path, "/")
	inner := fmt.Sprint(content...)
	if nested {
		inner = xml(rest, inner)
	}
	return "<" + name + ">" + inner + "</" + name + ">"
}

func ref(name, idOrPath string) string { return fmt.Sprintf(`<%s id="%s"/>`, name, idOf(idOrPath)) }

func vmBody(name, template, settings string) string {
	return xml("vm", xml("name", name), ref("cluster", ids.Cluster), ref("template", template), settings)
}

func (r rig) stopped(name, settings string) (path string) {
	r.t.Helper()
	return r.create("/vms", vmBody(name, ids.Linux, settings))
}

func (r rig) running(name, settings string) (path string) {
	r.t.Helper()
	path = r.stopped(name, settings)
	r.do("POST "+path+"/start", action)
	return path
}

func (r rig) vm(path string) engine.VM {
	r.t.Helper()
	vm, ok := r.VM(idOf(path))
	if !ok {
		r.t.Fatalf("%s is gone", path)
	}
	return vm
}

func diskBody(domain, format string, size int64, settings string) string {
	return xml("disk", xml("format", format), xml("provisioned_size", size), xml("storage_domains", ref("storage_domain", domain)), settings)
}

func (r rig) disk(settings string) (path string) {
	r.t.Helper()
	return r.create("/disks", diskBody(ids.Data, "cow", gib, settings))
}

func attachmentBody(disk, settings string) string {
	return xml("disk_attachment", settings, ref("disk", disk), xml("interface", "virtio"))
}

func (r rig) attach(vm, disk string) (path string) {
	r.t.Helper()
	return r.create(vm+"/diskattachments", attachmentBody(disk, xml("active", true)))
}
