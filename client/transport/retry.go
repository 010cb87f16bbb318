package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"
)

var (
	// ErrReplyLost means that a write may or may not have taken effect.
	ErrReplyLost = errors.New("the reply was lost, so the change may or may not have been made")
	// ErrReplyTooLarge means that a reply exceeded MaxReplySize.
	ErrReplyTooLarge = fmt.Errorf("the reply is larger than the limit of %d MiB", MaxReplySize>>20)
)

// Patience is how long a refusal is worth retrying.
type Patience int

// Judge tells how long the refusal in a reply is worth retrying.
type Judge func(*Response) Patience

const (
	// Permanent refusals are not retried.
	Permanent Patience = iota
	// Doubtful refusals are retried for a few seconds.
	Doubtful
	// Passing refusals are retried until Options.RetryTimeout.
	Passing
)

const (
	firstPause     = 100 * time.Millisecond
	longestPause   = 5 * time.Second
	doubtfulWindow = 5 * time.Second
)

// Do sends request until it gets a final reply, which may have any status.
func (t *Transport) Do(ctx context.Context, request Request) (*Response, error) {
	var doubt error // it lasts for as long as an earlier attempt may yet take effect
	for try, began := 0, time.Now(); ; try++ {
		last, err := t.sendSigned(ctx, request, try > 0)
		if err != nil {
			return nil, WithDoubt(err, doubt)
		}
		if last.isAnswered() && last.response.Status < http.StatusBadRequest {
			return last.response, nil
		}
		lost := last.inDoubt() && request.Method != http.MethodGet && !request.Repeatable
		if lost && (request.Landed == nil || ctx.Err() != nil) {
			return nil, last.asLost()
		}

		pause := backOff(try, last.response)
		giveUp := ctx.Err() != nil || time.Since(began)+pause > t.window(request, last)
		if !giveUp || lost {
			if err := Sleep(ctx, pause); err != nil {
				return nil, WithDoubt(interrupted(err, last, lost), doubt)
			}
		}
		if lost || doubt != nil {
			switch outcome, err := t.settle(ctx, request, last, lost); {
			case err != nil:
				return nil, fmt.Errorf("%w; looking it up failed too: %s", cmp.Or(doubt, last.asLost()), err.Error())
			case outcome == landed:
				return &Response{Status: http.StatusOK, Recovered: true}, nil
			case outcome == unseen && lost:
				doubt = last.asLost()
			}
		}
		switch {
		case !giveUp:
		case lost:
			return nil, last.asLost()
		case last.err != nil:
			return nil, WithDoubt(last.err, doubt)
		default:
			last.response.Doubt = doubt
			return last.response, nil
		}
	}
}

// window is how long after its first failure a request may still be repeated.
func (t *Transport) window(request Request, last attempt) time.Duration {
	switch t.patience(request, last) {
	case Passing:
		return t.options.RetryTimeout
	case Doubtful:
		return min(t.options.RetryTimeout, doubtfulWindow)
	default:
		return 0
	}
}

func (t *Transport) patience(request Request, last attempt) Patience {
	switch {
	case last.err != nil && isHopeless(last.err):
		return Permanent
	case !last.isAnswered():
		if !t.reached.Load() {
			// A server that has never answered is more likely misnamed than restarting.
			return Doubtful
		}
		return Passing
	case last.response.Status == http.StatusTooManyRequests:
		return Passing
	case last.response.Status >= http.StatusBadRequest && request.Judge != nil:
		return request.Judge(last.response)
	default:
		return Permanent
	}
}

func isHopeless(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	lookup, failedLookup := errors.AsType[*net.DNSError](err)
	return untrusted || failedLookup && lookup.IsNotFound ||
		errors.Is(err, http.ErrSchemeMismatch) || errors.Is(err, ErrReplyTooLarge)
}

func isGatewayFailure(status int) bool {
	return status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout
}

func interrupted(cause error, last attempt, lost bool) error {
	switch {
	case lost:
		return fmt.Errorf("%w; %w", cause, last.asLost())
	case last.err != nil:
		return fmt.Errorf("%w; the last attempt failed: %w", cause, last.err)
	default:
		return fmt.Errorf("%w; the last attempt got HTTP %d: %s", cause, last.response.Status, Excerpt(last.response.Body))
	}
}

// backOff doubles with each try, obeys Retry-After, and adds up to half as jitter.
func backOff(try int, response *Response) time.Duration {
	pause, asked := retryAfter(response)
	if !asked {
		pause = min(firstPause<<min(try, 16), longestPause) // a longer shift would overflow
	}
	pause = max(pause, firstPause)
	return pause + rand.N(min(pause, longestPause)/2)
}

// retryAfter is the pause that a busy server asks for, in seconds or by a date.
func retryAfter(response *Response) (pause time.Duration, asked bool) {
	if response == nil || response.Status != http.StatusTooManyRequests && response.Status != http.StatusServiceUnavailable {
		return 0, false
	}
	text := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(text)
	return time.Until(date), err == nil
}
