package imageio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// probeLimit keeps a host behind a firewall from holding up the turn to the engine's proxy.
const probeLimit = 10 * time.Second

// Ticket is the right to write one disk, at a service that has been seen to answer.
type Ticket struct {
	http              http.Client
	url               url.URL
	limits            Limits
	canZero, canFlush bool
}

// Limits bound the patience of an upload.
type Limits struct {
	// Stall is how long a request may make no progress.
	Stall time.Duration
	// Outage is how long a service that has answered once may be away.
	Outage time.Duration
}

// Open returns the ticket at the first of a transfer's URLs that works. It skips empty ones.
func Open(ctx context.Context, client *http.Client, limits Limits, urls ...string) (*Ticket, error) {
	failure := errors.New("the engine gave the transfer no valid URL")
	for _, text := range urls {
		address, err := url.Parse(text)
		if err != nil || address.Host == "" {
			continue
		}
		t := &Ticket{http: *client, url: *address, limits: limits}
		t.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		if failure = t.probe(ctx); failure == nil {
			return t, nil
		}
	}
	return nil, failure
}

func (t *Ticket) probe(ctx context.Context) error {
	reply, err := t.send(ctx, request{method: http.MethodOptions})
	var options struct{ Features []string }
	if json.Unmarshal(reply, &options) == nil { // a service that lists no features still takes a plain PUT
		t.canZero, t.canFlush = slices.Contains(options.Features, "zero"), slices.Contains(options.Features, "flush")
	}
	return err
}

func (t *Ticket) write(ctx context.Context, offset int64, data []byte) error {
	put := request{method: http.MethodPut, body: data, header: http.Header{
		"Content-Type":  {"application/octet-stream"},
		"Content-Range": {fmt.Sprintf("bytes %d-%d/*", offset, offset+int64(len(data))-1)},
	}}
	if t.canFlush {
		put.query = "flush=n"
	}
	_, err := t.send(ctx, put)
	return err
}

func (t *Ticket) zero(ctx context.Context, offset, size int64) error {
	return t.patch(ctx, fmt.Sprintf(`{"op":"zero","offset":%d,"size":%d}`, offset, size))
}

func (t *Ticket) flush(ctx context.Context) error {
	if !t.canFlush {
		return nil // each write has flushed
	}
	return t.patch(ctx, `{"op":"flush"}`)
}

func (t *Ticket) patch(ctx context.Context, message string) error {
	header := http.Header{"Content-Type": {"application/json"}}
	_, err := t.send(ctx, request{method: http.MethodPatch, header: header, body: []byte(message)})
	return err
}
