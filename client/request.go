package client

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"terraform-provider-zvirt/client/transport"
)

const (
	// language pins the texts of faults, by which they are told apart.
	language = "en-US"
	// creationGrace is how long a create outlives an interrupt, so that its id is not lost.
	creationGrace = 5 * time.Second
)

// Ref points at another object.
type Ref struct {
	ID string `xml:"id,attr,omitempty"`
}

// RefID returns the id, or "" for a link that is not set.
func (r *Ref) RefID() string {
	if r == nil {
		return ""
	}
	return r.ID
}

// path joins segments, each of which stays one segment whatever it holds.
func path(segments ...string) string {
	var joined strings.Builder
	for _, segment := range segments {
		joined.WriteString("/" + url.PathEscape(segment))
	}
	return joined.String()
}

// call is one request to the API.
type call struct {
	method string
	path   string
	query  url.Values
	body   any
	// landed looks up whether a write whose reply was lost took effect.
	landed func(context.Context) (bool, error)
}

func (c *Client) send(ctx context.Context, call call) (*transport.Response, error) {
	return c.sendJudged(ctx, call, call.judge)
}

// sendJudged is send with its own rule for the refusals that are worth another attempt. Nil allows none.
func (c *Client) sendJudged(ctx context.Context, call call, judge transport.Judge) (*transport.Response, error) {
	request := transport.Request{
		Method: call.method, URL: c.root + "/api" + call.path, Session: c.session, Landed: call.landed,
		Header: http.Header{"Version": {"4"}, "Accept": {"application/xml"}, "Accept-Language": {language}},
		Judge:  judge, SignedOut: isSignedOut, BrokeOff: brokeOff,
	}
	if len(call.query) > 0 {
		request.URL += "?" + strings.ReplaceAll(call.query.Encode(), "+", "%20")
	}
	if call.body != nil {
		body, err := xml.Marshal(call.body)
		if err != nil {
			return nil, err
		}
		request.Body = body
		request.Header.Set("Content-Type", "application/xml")
	}
	if call.method != http.MethodGet {
		request.Label = trailOf(ctx).labeller()
		defer c.inventory.invalidate(call.path)
	}
	response, err := c.transport.Do(ctx, request)
	switch {
	case err != nil:
		return nil, err
	case response.Status/100 != 2:
		return nil, call.refusal(response)
	case response.Status == http.StatusNoContent && call.method == http.MethodGet:
		return nil, errHidden
	case len(response.Body) > 0 && !strings.Contains(response.Header.Get("Content-Type"), "xml"):
		return nil, unreadable(call, errors.New(describe(response)))
	}
	return response, nil
}

func unreadable(call call, cause error) error {
	err := fmt.Errorf("the reply to %s %s is not the engine's XML: %w", call.method, call.path, cause)
	if call.method != http.MethodGet {
		return fmt.Errorf("%w: %w", transport.ErrReplyLost, err)
	}
	return err
}

// fetch sends a call and decodes the reply. A write that was looked up after a lost reply gives nil.
func fetch[T any](ctx context.Context, c *Client, call call) (*T, error) {
	response, err := c.send(ctx, call)
	if err != nil || response.Recovered {
		return nil, err
	}
	object := new(T)
	if err := xml.Unmarshal(response.Body, object); err != nil {
		return nil, unreadable(call, err)
	}
	return object, nil
}

func get[T any](ctx context.Context, c *Client, path string, query url.Values) (*T, error) {
	return fetch[T](ctx, c, call{method: http.MethodGet, path: path, query: query})
}

// Collection is the XML list of some kind of object.
type Collection[T any] struct {
	Items []T `xml:",any"`
}

// All returns the items, or none for a list that was not read.
func (l *Collection[T]) All() []T {
	if l == nil {
		return nil
	}
	return l.Items
}

func list[T any](ctx context.Context, c *Client, path string, query url.Values) ([]T, error) {
	collection, err := get[Collection[T]](ctx, c, path, query)
	return collection.All(), err
}

// create posts body. After a lost reply, find looks the object up and gives ErrNotFound if it was not made.
func create[T any](ctx context.Context, c *Client, path string, query url.Values, body *T, find func(context.Context) (*T, error)) (*T, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	patient, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(creationGrace, func() { cancel(context.Cause(ctx)) })
	})()

	var found *T
	made, err := fetch[T](patient, c, call{http.MethodPost, path, query, body, func(ctx context.Context) (landed bool, err error) {
		found, err = find(ctx)
		return exists(err)
	}})
	if err == nil && made == nil {
		return found, nil
	}
	return made, err
}

// update puts the fields that change holds. After a lost reply it reads whether they show.
// The reply proves nothing: it can hold old values, or new ones that then fail.
func update[T any](ctx context.Context, c *Client, path string, query url.Values, change *T) error {
	_, err := c.send(ctx, call{http.MethodPut, path, query, change, showing(c, path, query, change)})
	return err
}

// showing returns a read that tells whether an object has the fields that change holds.
func showing[T any](c *Client, path string, query url.Values, change *T) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		found, err := get[T](ctx, c, path, query)
		return err == nil && shows(found, change), err
	}
}

// remove deletes the object at path. One that is already gone is no error.
func (c *Client) remove(ctx context.Context, path string, query url.Values) error {
	isGone := func(ctx context.Context) (bool, error) {
		_, err := c.send(ctx, call{method: http.MethodGet, path: path})
		there, err := exists(err)
		return !there && err == nil, err
	}
	_, err := c.send(ctx, call{http.MethodDelete, path, query, nil, isGone})
	if isServerError(err) { // the engine trips over an object that goes just then
		if gone, _ := isGone(ctx); gone {
			return nil
		}
	}
	_, err = exists(err)
	return err
}

// exists interprets the error of a read.
func exists(err error) (bool, error) {
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// action is the body of a POST that does something to an object.
type action struct {
	XMLName           xml.Name `xml:"action"`
	UseInitialization bool     `xml:"use_initialization,omitempty"`
	StorageDomain     *Ref     `xml:"storage_domain"`
	Host              *Ref     `xml:"host"`
	Force             bool     `xml:"force,omitempty"`
	Status            string   `xml:"status,omitempty"`
}

// act returns once the engine has accepted the action, not when it is done.
func (c *Client) act(ctx context.Context, path string, body action, landed func(context.Context) (bool, error)) error {
	response, err := c.send(ctx, call{http.MethodPost, path, nil, body, landed})
	if err != nil {
		return err
	}
	var result action
	if xml.Unmarshal(response.Body, &result) == nil && result.Status == "failed" {
		return faultOf(response)
	}
	return nil
}
