package imageio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform-provider-zvirt/client/transport"
)

const (
	attempts   = 3
	retryPause = 250 * time.Millisecond
	maxPause   = 5 * time.Second
	maxReply   = 4096
)

// request does no harm when it arrives twice.
type request struct {
	method, query string
	header        http.Header
	body          []byte
}

// send makes a request, and repeats it after a failure that may pass.
func (t *Ticket) send(ctx context.Context, r request) ([]byte, error) {
	began := time.Now()
	for attempt := 1; ; attempt++ {
		status, reply, err := t.exchange(ctx, r)
		// isAway is a service that restarts, with the engine or its host, as opposed to one that fails.
		passing, isAway := false, status > http.StatusNotImplemented || err != nil && !errors.Is(err, errStalled)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err != nil:
			passing = r.method != http.MethodOptions || !errors.Is(err, errStalled)
			err = t.failure("cannot be reached: %v. This machine needs port 54322 of the hosts or 54323 of the engine, "+
				"and ca_file must include the engine's own CA", err)
		case status/100 != 2:
			passing = status/100 == 5 || status == http.StatusTooManyRequests
			err = t.failure("refused the upload: %s (HTTP %d)", cmp.Or(transport.Excerpt(reply), http.StatusText(status)), status)
		}
		isThere := r.method != http.MethodOptions || status != 0 // a probe that nothing answers gives way to the next address
		mayReturn := isAway && isThere && time.Since(began) < t.limits.Outage
		if !passing || attempt >= attempts && !mayReturn {
			return reply, err
		}
		if err := transport.Sleep(ctx, min(time.Duration(attempt)*retryPause, maxPause)); err != nil {
			return nil, err
		}
	}
}

var errStalled = errors.New("nothing moved")

// exchange limits silence, not the whole request, which may take long on a slow link.
func (t *Ticket) exchange(ctx context.Context, r request) (status int, reply []byte, err error) {
	limit := t.limits.Stall
	if r.method == http.MethodOptions {
		limit = min(limit, probeLimit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(limit, func() { cancel(fmt.Errorf("%w for %s", errStalled, limit)) })
	defer stall.Stop()

	address := t.url
	address.RawQuery = r.query
	outgoing, err := http.NewRequestWithContext(ctx, r.method, address.String(), nil)
	if err != nil {
		return 0, nil, err
	}
	maps.Copy(outgoing.Header, r.header)
	if outgoing.ContentLength = int64(len(r.body)); outgoing.ContentLength > 0 {
		outgoing.Body = io.NopCloser(watched{bytes.NewReader(r.body), func() { stall.Reset(limit) }})
	}
	tflog.Debug(ctx, "Image service request", map[string]any{"method": r.method, "host": address.Host})
	response, err := t.http.Do(outgoing)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return 0, nil, cmp.Or(context.Cause(ctx), withURL.Err)
	} else if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(io.LimitReader(response.Body, maxReply))
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") { // the service sends none
		return http.StatusBadGateway, reply, nil
	}
	if response.StatusCode/100 != 2 {
		err = nil // the status alone will do
	}
	return response.StatusCode, reply, err
}

// watched reports each read.
type watched struct {
	reader io.Reader
	moved  func()
}

func (w watched) Read(chunk []byte) (int, error) {
	w.moved()
	return w.reader.Read(chunk)
}

var anyID = regexp.MustCompile(`[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`)

// failure hides the ticket, which is an id and which the service repeats outside its URL too.
func (t *Ticket) failure(format string, args ...any) error {
	return fmt.Errorf("the image service at %s %s", t.url.Host, anyID.ReplaceAllString(fmt.Sprintf(format, args...), "***"))
}
