package engine

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"terraform-provider-zvirt/simulator/wire"
)

// call is one request, and the asynchronous steps that follow from it.
type call struct {
	*Engine
	user            *principal
	admin, filtered bool
	query           url.Values
	header          http.Header
	authority       string // host and port, as the client wrote them
	correlationID   string

	route   route
	ids     []string // from the path
	subject entity   // that the path names
	body    *wire.Element
	reply   reply

	doomed    bool // its asynchronous work fails
	steps     int
	job       *job
	listLinks int
}

type reply struct {
	status  int
	element *wire.Element
	text    string
	html    bool // the text is the page of the application server
}

type handler func(*call) error

type route struct {
	operation string // as refusals name it, such as "add VM"
	root      string // of the request body, if there is one
	handle    handler
}

func (c *call) dispatch(method, path string, body []byte) {
	err := c.resolve(method, path)
	if err == nil {
		err = c.parse(body)
	}
	if err == nil {
		err = c.route.handle(c)
	}
	if err == nil && method == http.MethodGet {
		err = c.follow(c.reply.element)
	}
	f, refused := errors.AsType[*fault](err)
	if refused {
		c.traceRefusal(f)
	}
	if c.steps == 0 {
		c.endJob(err != nil)
	}
	queued := c.option("async") && (method == http.MethodPut || method == http.MethodDelete)
	if queued && (err == nil || refused && f.template != "" && f.status != http.StatusForbidden) {
		// The command's verdict is lost.
		c.reply = reply{status: http.StatusAccepted}
	} else if refused {
		c.reply = f.reply(c.route)
	} else if err != nil {
		c.reply = reply{status: http.StatusInternalServerError, text: htmlPage(err.Error()), html: true}
	}
}

// resolve finds the route. In every path, names and ids alternate.
func (c *call) resolve(method, path string) error {
	segments := strings.Split(strings.Trim(strings.TrimPrefix(strings.TrimPrefix(path, APIPath), "/v4"), "/"), "/")
	for i := 1; i < len(segments); i += 2 {
		c.ids = append(c.ids, strings.ToLower(segments[i]))
		segments[i] = "*"
	}
	pattern := " /" + strings.Join(segments, "/")
	var ok bool
	if c.route, ok = c.routes[method+pattern]; ok {
		return nil
	}
	if c.routes["GET"+pattern].handle != nil || c.routes["POST"+pattern].handle != nil {
		return &fault{status: http.StatusMethodNotAllowed}
	}
	return &fault{status: http.StatusNotFound, detail: "RESTEASY003210: Could not find resource for full path: " + path}
}

func (c *call) parse(body []byte) (err error) {
	if c.route.root == "" {
		return nil
	}
	if !strings.HasPrefix(c.header.Get("Content-Type"), "application/xml") {
		return &fault{status: http.StatusUnsupportedMediaType}
	}
	if c.body, err = wire.Parse(body); err != nil {
		return badSyntax(err.Error())
	}
	if name := cmp.Or(unknownElement(c.body, models[c.route.root]), c.body.Name); name != c.route.root {
		return badSyntax("unexpected element " + name)
	}
	return normaliseIDs(c.body)
}

// merge lays the elements of from over tagged structs.
func merge(from *wire.Element, targets ...any) error {
	for _, target := range targets {
		if err := from.Merge(target); err != nil {
			return &fault{status: http.StatusBadRequest, reason: "Invalid value", detail: err.Error()}
		}
	}
	return nil
}

// flag reads a boolean from a query parameter, or from a header if it has one.
func (c *call) flag(parameter, header string, fallback bool) bool {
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

func (c *call) option(parameter string) bool { return c.flag(parameter, "", false) }

// allContent reports whether the costly fields are wanted. Writes always get them.
func (c *call) allContent() bool { return c.body != nil || c.flag("all_content", "All-Content", false) }

// require refuses a body that lacks one of the fields, each written as the
// engine names it: "cluster.id|name".
func (c *call) require(kind string, fields ...string) error {
	return c.requireIn(c.body, kind, fields...)
}

func (c *call) requireIn(body *wire.Element, kind string, fields ...string) error {
	missing := slices.DeleteFunc(slices.Clone(fields), func(field string) bool {
		path := strings.ReplaceAll(field, ".", "/")
		if parent, ok := strings.CutSuffix(path, "id|name"); ok {
			return body.Has(parent+"@id") || body.Has(parent+"name")
		}
		return body.Has(path) || strings.HasSuffix(path, "id") && body.Has(strings.TrimSuffix(path, "id")+"@id")
	})
	if len(missing) == 0 {
		return nil
	}
	return &fault{status: http.StatusBadRequest, reason: "Incomplete parameters", detail: kind + " [" + strings.Join(missing, ", ") + "] required for " + c.action()}
}

// mandatory is the check of a field that the API model demands, which comes before all others.
func (c *call) mandatory(parameter, field string) error {
	detail := "Parameter '" + parameter + "." + field + "' is mandatory but was not provided."
	return when(!c.body.Has(field),
		&fault{status: http.StatusBadRequest, reason: "Input validation failed.", detail: detail})
}

// action is the verb of the operation.
func (c *call) action() string {
	end := strings.IndexFunc(c.route.operation, unicode.IsUpper)
	return c.route.operation[:max(end-1, 0)]
}

func (c *call) ok(element *wire.Element) error {
	c.reply = reply{status: http.StatusOK, element: element}
	return nil
}

func (c *call) created(element *wire.Element) error {
	c.reply = reply{status: http.StatusCreated, element: element}
	return nil
}

// accepted answers a create whose storage tasks are still running.
func (c *call) accepted(element *wire.Element) error {
	c.reply = reply{status: http.StatusAccepted, element: element.Set("creation_status", "pending")}
	return nil
}

// complete answers an action or a removal, finished or not.
func (c *call) complete() error {
	action := wire.New("action")
	if c.job != nil {
		action.Add(c.job.ref("job"))
	}
	return c.ok(action.Set("status", "complete"))
}

// unfinished answers an action whose storage tasks are still running.
func (c *call) unfinished() error {
	c.reply = reply{status: http.StatusAccepted, element: wire.New("action", c.job.ref("job")).Set("status", "pending")}
	return nil
}
