package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	ovirtclient "github.com/ovirt/go-ovirt-client/v3"

	"terraform-provider-zvirt/client/transport"
)

const (
	// probeLimit keeps a host behind a firewall from holding up the turn to the engine's proxy.
	probeLimit = 10 * time.Second
	// imageAttempts is how often a request to the image service is made.
	imageAttempts   = 3
	maxImageRefusal = 4096
)

// errStopped is all that the library learns of a failure. It retries what it recognises, in its own time.
var errStopped = errors.New("the upload was stopped")

// relay carries go-ovirt-client's requests during an upload. Left to itself, the library opens a second session
// and never ends it, cannot be interrupted, sets no timeout policy, and works only for administrators.
// Its methods all run on the library's one goroutine.
type relay struct {
	*Upload
	ctx  context.Context
	stop context.CancelCauseFunc
	// failure is that of the last request to the image service, and passing whether it is worth repeating.
	failure error
	passing bool
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (r *relay) library() (ovirtclient.Client, error) {
	library, err := r.client.library()
	if err != nil {
		return nil, err
	}
	// The SDK has no setting for its HTTP client. Its version is pinned, and any upload in a test would show a change.
	field := reflect.ValueOf(library.GetSDKClient()).Elem().FieldByName("client")
	images, ok := library.GetHTTPClient().Transport.(*http.Transport)
	if !ok || field.Type() != reflect.TypeFor[*http.Client]() {
		return nil, errors.New("go-ovirt-client no longer uses the standard HTTP client")
	}
	(*http.Client)(field.UnsafePointer()).Transport = roundTripper(r.toEngine)
	images.RegisterProtocol("https", roundTripper(r.toImageService))
	images.RegisterProtocol("http", roundTripper(r.toImageService))
	return library, nil
}

func (r *relay) toEngine(request *http.Request) (*http.Response, error) {
	body, err := r.answer(request)
	if err != nil {
		r.stop(err)
		return nil, errStopped
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

func (r *relay) answer(request *http.Request) ([]byte, error) {
	_, path, _ := strings.Cut(request.URL.Path, enginePath+"/api")
	switch {
	case r.ctx.Err() != nil, strings.HasSuffix(path, "/cancel"): // Discard cancels, also after an interrupt
		return nil, errStopped
	case path == "": // the sign-in; our own session signs each request
		return []byte(`{"access_token": "unused"}`), nil
	case path == "/jobs": // a transfer has none, and only administrators may ask
		return []byte("<jobs/>"), nil
	case path == "/imagetransfers":
		return r.open()
	case strings.HasSuffix(path, "/finalize"):
		return []byte("<action/>"), r.client.closeTransfer(r.ctx, r.transferID, "finalize")
	}
	if err := r.client.poller.singleTurn(r.ctx); err != nil {
		return nil, err
	}
	response, err := r.client.send(r.ctx, call{method: http.MethodGet, path: path})
	return Value(response).Body, err
}

// open answers only once the transfer has its ticket, since the library takes the URLs from this reply.
func (r *relay) open() ([]byte, error) {
	t, err := r.client.openTransfer(r.ctx, r.diskID)
	if err != nil {
		return nil, err
	}
	r.transferID = t.ID
	if t, err = r.client.awaitTransfer(r.ctx, t.ID, "begin", func(t transfer) bool { return t.Phase != "initializing" }); err != nil {
		return nil, err
	}
	return xml.Marshal(t)
}

// toImageService follows no redirect and sends no token: the ticket in the URL is the credential.
func (r *relay) toImageService(request *http.Request) (*http.Response, error) {
	ctx := r.ctx
	if request.Method == http.MethodOptions {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, probeLimit)
		defer cancel()
	}
	tflog.Debug(ctx, "Image service request", map[string]any{"method": request.Method, "host": request.URL.Host})
	response, err := r.client.http.Transport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return nil, r.fail(ctx.Err() == nil, "the image service at %s cannot be reached: %v. This machine needs port 54322 of the hosts or 54323 of the engine, "+
			"and ca_file must include the engine's own CA", request.URL.Host, err)
	}
	defer response.Body.Close()
	if status := response.StatusCode; status/100 != 2 {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, maxImageRefusal)) // the status alone will do
		return nil, r.fail(status/100 == 5 || status == http.StatusTooManyRequests, "the image service at %s refused the upload: %s (HTTP %d)",
			request.URL.Host, cmp.Or(transport.Excerpt(reason), http.StatusText(status)), status)
	}
	r.failure, r.passing = nil, false
	return &http.Response{StatusCode: response.StatusCode, Body: http.NoBody}, nil
}

func (r *relay) fail(passing bool, format string, args ...any) error {
	r.failure, r.passing = errors.New(withoutTicket(fmt.Sprintf(format, args...))), passing
	return errStopped
}

var anyID = regexp.MustCompile(`[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`)

// withoutTicket hides the ticket, which is an id and which the image service repeats outside its URL too.
func withoutTicket(text string) string { return anyID.ReplaceAllString(text, "***") }

// pacing is the library's strategy for waiting and retrying.
type pacing struct {
	*relay
	started  time.Time
	failures int
}

func (p pacing) Get() ovirtclient.RetryInstance { return &pacing{relay: p.relay, started: time.Now()} }

func (pacing) CanClassifyErrors() bool { return true }
func (pacing) CanWait() bool           { return true }
func (pacing) CanTimeout() bool        { return true }
func (pacing) CanRecover() bool        { return false }

func (p *pacing) Continue(err error, _ string) error {
	if p.ctx.Err() == nil && ovirtclient.HasErrorCode(err, ovirtclient.EPending) {
		return nil
	}
	if p.failures++; p.ctx.Err() == nil && p.passing && p.failures < imageAttempts {
		return nil
	}
	return err
}

func (p *pacing) Wait(error) any {
	return time.After(pollPause(p.started) + time.Duration(p.failures)*time.Second/4)
}

func (*pacing) Recover(err error) error           { return err }
func (*pacing) OnWaitExpired(error, string) error { return nil }
