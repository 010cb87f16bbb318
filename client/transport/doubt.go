package transport

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// longestLookUpPause keeps a write that lands late from being noticed much later.
const longestLookUpPause = time.Second

// outcome is what has become of a write whose reply was lost.
type outcome uint8

const (
	unseen outcome = iota
	landed
	// over means that the server has done with it, and it has had no effect.
	over
)

// inDoubt reports whether the server may have acted without our hearing of it.
// With a 503 or a page of the 400s, the gateway never passed the request on.
func (a attempt) inDoubt() bool {
	if a.err != nil {
		return a.sent
	}
	status := a.response.Status
	return a.brokeOff || a.response.Foreign && status != http.StatusServiceUnavailable && status/100 != 4
}

func (a attempt) asLost() error {
	if a.err != nil {
		return fmt.Errorf("%w: %w", ErrReplyLost, a.err)
	}
	return fmt.Errorf("%w: HTTP %d", ErrReplyLost, a.response.Status)
}

// WithDoubt adds to err, if there is a doubt, that an earlier attempt may have been made.
func WithDoubt(err, doubt error) error {
	if doubt == nil {
		return err
	}
	return fmt.Errorf("%w; at an earlier attempt, %w", err, doubt)
}

// settle looks a write up. If the last attempt is the lost one, it may still be running, and so settle waits
// for the server's word on it: until it shows, its job ends, or there has been no sign of it for the DoubtWindow.
func (t *Transport) settle(ctx context.Context, request Request, last attempt, lost bool) (outcome, error) {
	ended, lastSign := last.brokeOff && lost, t.Now()
	limit := lastSign.Add(max(t.options.RetryTimeout, request.DoubtWindow))
	for try := 0; ; try++ {
		asked := t.Now()
		switch isThere, err := request.Landed(ctx); {
		case err != nil:
			return unseen, err
		case isThere && !lost && request.Label != nil:
			request.Label(http.Header{}) // the job of the attempt that was refused says nothing of the one that landed
			return landed, nil
		case isThere:
			return landed, nil
		case ended:
			return over, nil
		case !lost || asked.Sub(lastSign) >= request.DoubtWindow:
			return unseen, nil
		case asked.After(limit):
			return unseen, errors.New("the engine is still at work on it")
		}
		if request.Job != nil {
			var found bool
			if found, ended = request.Job(ctx); found {
				lastSign = t.Now()
			}
		}
		if err := Sleep(ctx, min(backOff(try, nil), longestLookUpPause)); err != nil {
			return unseen, err
		}
	}
}
