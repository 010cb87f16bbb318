package client

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"terraform-provider-zvirt/client/transport"
)

// language pins the texts of faults, by which they are told apart.
const language = "en-US"

// Path joins segments, each of which stays one segment whatever it holds.
func Path(segments ...string) string {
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
	landed Landed
}

// Landed looks up whether a write took effect, as after its reply was lost.
type Landed = func(context.Context) (bool, error)

func send(ctx context.Context, c Part, call call) (*transport.Response, error) {
	return sendJudged(ctx, c, call, judge)
}

// sendJudged is send with its own rule for the refusals that are worth another attempt. Nil allows none.
func sendJudged(ctx context.Context, part Part, call call, judge transport.Judge) (*transport.Response, error) {
	c := part.connection()
	request := transport.Request{
		Method: call.method, URL: c.root + "/api" + call.path, Session: c.session, Landed: call.landed,
		Header: http.Header{"Version": {"4"}, "Accept": {"application/xml"}, "Accept-Language": {language}},
		Judge:  judge, SignedOut: isSignedOut, BrokeOff: brokeOff, DoubtWindow: c.DoubtWindow,
		Foreign: func(response *transport.Response) bool { return c.isForeign(call, response) },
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
		c.StopReadingAhead()
		request.Label, request.Job = trailOf(ctx).labeller(), c.jobOfWrite
		part, request.Precondition = unwrap(part)
		if _, isWorkload := part.(Workload); !isWorkload {
			defer c.ForgetCache()
		}
	}
	response, err := c.exchange(ctx, request)
	switch {
	case err != nil:
		return nil, err
	case response.Status/100 != 2:
		return nil, call.refusal(response)
	case response.Status == http.StatusNoContent && call.method == http.MethodGet:
		return nil, ErrHidden
	case len(response.Body) > 0 && !strings.Contains(response.Header.Get("Content-Type"), "xml"):
		return nil, unreadable(call, errors.New(describe(response)))
	}
	return response, nil
}

// exchange takes a 404 for the engine's word only if the engine is seen to answer. Normally the reply itself shows that.
func (c *Client) exchange(ctx context.Context, request transport.Request) (*transport.Response, error) {
	response, err := c.transport.Do(ctx, request)
	switch {
	case err != nil:
		return nil, err
	case isLabelled(response):
		c.labelsReplies.Store(true)
	case transport.IsBare404(response) && !response.Foreign:
		if _, err := send(ctx, c, call{method: http.MethodGet, path: ""}); err != nil {
			return nil, err
		}
		return c.transport.Do(ctx, request)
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
func fetch[T any](ctx context.Context, c Part, call call) (*T, error) {
	response, err := send(ctx, c, call)
	if err != nil || response.Recovered {
		return nil, err
	}
	object := new(T)
	if err := xml.Unmarshal(withoutLinks(response.Body), object); err != nil {
		return nil, unreadable(call, err)
	}
	return object, nil
}

// Get reads the object at path.
func Get[T any](ctx context.Context, c Part, path string, query url.Values) (*T, error) {
	return fetch[T](ctx, c, call{method: http.MethodGet, path: path, query: query})
}

// List reads the collection at path.
func List[T any](ctx context.Context, c Part, path string, query url.Values) ([]T, error) {
	collection, err := Get[Collection[T]](ctx, c, path, query)
	return collection.All(), err
}
