package transport

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// MaxReplySize bounds a reply after decompression. A list of 10,000 VMs fits.
const MaxReplySize = 128 << 20

// DefaultRequestTimeout bounds one attempt where Options gives no limit.
const DefaultRequestTimeout = 2 * time.Minute

// Options tune a Transport. The zero value has no rate limit and never retries.
type Options struct {
	RequestsPerSecond float64
	RetryTimeout      time.Duration
	RequestTimeout    time.Duration
	UserAgent         string
}

// Transport sends requests. It is safe for concurrent use.
type Transport struct {
	http    *http.Client
	options Options
	limiter *rate.Limiter
	// reached is set by the first reply that the server itself gives.
	reached atomic.Bool
	clock   clock
}

// New returns a Transport over httpClient. It follows no redirect, so a
// credential goes only to the host that it was meant for.
func New(httpClient *http.Client, options Options) *Transport {
	direct := *httpClient
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	options.RequestTimeout = cmp.Or(options.RequestTimeout, DefaultRequestTimeout)
	limit := cmp.Or(rate.Limit(options.RequestsPerSecond), rate.Inf)
	return &Transport{http: &direct, options: options, limiter: rate.NewLimiter(limit, 1)}
}

// Request is one call.
type Request struct {
	Method string
	URL    string
	Header http.Header
	Body   []byte
	// Session signs the request. Nil sends it without a credential.
	Session *Session
	// SignedOut recognises a reply, beyond 401, that says that the session had ended and nothing was executed. Optional.
	SignedOut func(*Response) bool
	// BrokeOff recognises a reply that says that the server gave up at an unknown point of the request. Optional.
	BrokeOff func(*Response) bool
	// Foreign recognises a reply, beyond 502 to 504, that comes from whatever stands in front of the server. Optional.
	Foreign func(*Response) bool
	// Label marks each attempt. Optional.
	Label func(http.Header)
	// Secret keeps both bodies out of the log.
	Secret bool
	// Judge tells a passing refusal from a permanent one. Nil takes all as permanent.
	Judge Judge
	// Repeatable marks a write that does no harm when it arrives twice.
	Repeatable bool
	// Landed looks up whether a write whose reply was lost took effect. The write
	// is sent again only if it did not. Without Landed or Repeatable, a lost
	// reply ends in ErrReplyLost.
	Landed func(context.Context) (bool, error)
	// Job tells whether the server has a record of the latest attempt, and whether that has ended. Optional.
	Job func(context.Context) (found, ended bool)
	// DoubtWindow is how long a write whose reply was lost may stay unseen, and still land.
	DoubtWindow time.Duration
	// Precondition is checked before each attempt but the first, and its error ends the call. Optional.
	Precondition func(context.Context) error
}

// Response is a complete reply of any status.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// Recovered means that the reply was lost and Landed found the write done.
	// The status is then 200 and there is no body.
	Recovered bool
	// Foreign means that the reply is not the server's own.
	Foreign bool
	// Doubt is set on a refusal if an earlier attempt may yet take effect. It wraps ErrReplyLost.
	Doubt error
}

// attempt is the outcome of sending a request once.
type attempt struct {
	response *Response
	err      error
	// sent is false when the server cannot have seen the request.
	sent bool
	// brokeOff is what Request.BrokeOff made of the response.
	brokeOff bool
}

func (a attempt) isAnswered() bool { return a.err == nil && !a.response.Foreign }

func (t *Transport) send(caller context.Context, request Request, token string) attempt {
	if err := Sleep(caller, t.limiter.Reserve().Delay()); err != nil {
		return attempt{err: err}
	}
	ctx, cancel := context.WithTimeoutCause(caller, t.options.RequestTimeout,
		fmt.Errorf("no reply within %s (request_timeout)", t.options.RequestTimeout))
	defer cancel()

	var sent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
	outgoing, err := http.NewRequestWithContext(ctx, request.Method, request.URL, bytes.NewReader(request.Body))
	if err != nil {
		return attempt{err: err}
	}
	if request.Label != nil {
		request.Label(request.Header)
	}
	maps.Copy(outgoing.Header, request.Header)
	outgoing.Header.Set("User-Agent", t.options.UserAgent)
	if request.Session != nil {
		request.Session.sign(outgoing.Header, token)
	}

	logRequest(ctx, request)
	started := time.Now()
	response, err := t.exchange(outgoing)
	logResponse(ctx, request, response, err, time.Since(started))
	last := attempt{response: response, err: err, sent: sent.Load()}
	if err == nil {
		last.brokeOff = request.BrokeOff != nil && request.BrokeOff(response)
		response.Foreign = isGatewayFailure(response.Status) || request.Foreign != nil && request.Foreign(response)
	}
	if last.isAnswered() {
		t.reached.Store(true)
		t.clock.resume()
	} else if caller.Err() == nil {
		t.clock.stop(started)
	}
	return last
}

func (t *Transport) exchange(request *http.Request) (*Response, error) {
	reply, err := t.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(io.LimitReader(reply.Body, MaxReplySize+1))
	if err != nil {
		return nil, fmt.Errorf("the reply from %s was cut short: %w", request.URL.Host, err)
	}
	if len(body) > MaxReplySize {
		return nil, ErrReplyTooLarge
	}
	return &Response{Status: reply.StatusCode, Header: reply.Header, Body: body}, nil
}

// IsPage reports whether a reply is an HTML page other than a demand to sign in or a redirect. No API here gives one.
func IsPage(response *Response) bool {
	isHTML := strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") && len(response.Body) > 0
	return isHTML && response.Status != http.StatusUnauthorized && response.Status/100 != 3
}

// IsBare404 reports whether a reply is a 404 with no body.
func IsBare404(response *Response) bool {
	return response.Status == http.StatusNotFound && len(response.Body) == 0
}

// IsForeign is Request.Foreign for a service that gives a reason with each 404.
func IsForeign(response *Response) bool { return IsPage(response) || IsBare404(response) }

// Sleep pauses for d, or until ctx ends, and then returns the cause.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return context.Cause(ctx)
}
