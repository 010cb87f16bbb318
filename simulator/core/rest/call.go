package rest

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/wire"
)

// Call is one request, and the asynchronous steps that follow from it.
type Call struct {
	*model.Caller
	server        *Server
	query         url.Values
	header        http.Header
	correlationID string

	route
	IDs     []string     // from the path
	subject model.Entity // that the path names
	Body    *wire.Element
	reply   reply

	Arrived  time.Time // of a request that is executed late
	Doomed   bool      // its asynchronous work fails
	steps    int
	job      *model.Job
	followed []string // the name of each link that was followed
}

func (s *Server) newCall(caller model.Caller, query url.Values, header http.Header) *Call {
	c := &Call{Caller: &caller, server: s, query: query, header: header}
	c.AllContent = c.Flag("all_content", "All-Content", false)
	return c
}

func (c *Call) dispatch(method, path string, body []byte) {
	err := c.resolve(method, path)
	if err == nil {
		err = c.parse(body)
	}
	if err == nil {
		err = c.handle(c)
	}
	if err == nil && method == http.MethodGet {
		err = c.follow(c.reply.element)
	}
	f, refused := errors.AsType[*fault.Fault](err)
	if refused {
		c.traceRefusal(f)
	}
	if c.steps == 0 {
		c.endJob(err != nil)
	}
	queued := c.Option("async") && (method == http.MethodPut || method == http.MethodDelete)
	if queued && (err == nil || refused && f.Template != "" && f.Status != http.StatusForbidden) {
		// The command's verdict is lost.
		c.reply = reply{status: http.StatusAccepted}
	} else if refused {
		c.reply = faultReply(f, c.route)
	} else if err != nil {
		c.reply = reply{status: http.StatusInternalServerError, text: htmlPage(err.Error()), html: true}
	}
}

// resolve finds the route. In every path, names and ids alternate.
func (c *Call) resolve(method, path string) error {
	segments := strings.Split(strings.Trim(strings.TrimPrefix(strings.TrimPrefix(path, model.APIPath), "/v4"), "/"), "/")
	for i := 1; i < len(segments); i += 2 {
		c.IDs = append(c.IDs, strings.ToLower(segments[i]))
		segments[i] = "*"
	}
	pattern := " /" + strings.Join(segments, "/")
	var ok bool
	if c.route, ok = c.server.routes[method+pattern]; ok {
		return nil
	}
	if c.server.routes["GET"+pattern].handle != nil || c.server.routes["POST"+pattern].handle != nil {
		return &fault.Fault{Status: http.StatusMethodNotAllowed}
	}
	return &fault.Fault{Status: http.StatusNotFound, Detail: "RESTEASY003210: Could not find resource for full path: " + path}
}

// Flag reads a boolean from a query parameter, or from a header if it has one.
func (c *Call) Flag(parameter, header string, fallback bool) bool {
	values := c.query[parameter]
	if len(values) == 0 {
		values = c.header.Values(header)
	}
	if len(values) == 0 {
		return fallback
	}
	switch strings.ToLower(values[0]) {
	case "", "true", "t", "yes", "y", "1":
		return true
	case "false", "f", "no", "n", "0":
		return false
	}
	return fallback
}

// Parameter reads a query parameter.
func (c *Call) Parameter(name string) string { return c.query.Get(name) }

// Option reads a boolean from a query parameter.
func (c *Call) Option(parameter string) bool { return c.Flag(parameter, "", false) }

// Action is the verb of the operation.
func (c *Call) Action() string {
	end := strings.IndexFunc(c.Operation, unicode.IsUpper)
	return c.Operation[:max(end-1, 0)]
}

// Internal returns the context of a command that the engine runs of its own accord.
func (c *Call) Internal() *Call { return c.server.InternalCall() }
