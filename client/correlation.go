package client

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/google/uuid"
)

type trailKey struct{}

// trail holds a correlation id for each write made with a context: that of its latest attempt.
// A refused attempt leaves a failed job and error events, which say nothing of the attempt that follows.
type trail struct {
	mu  sync.Mutex
	ids []string
}

// Correlate labels the writes made with the returned context, so that the
// engine's jobs and events for them can be found.
func Correlate(ctx context.Context) context.Context {
	return context.WithValue(ctx, trailKey{}, &trail{})
}

func trailOf(ctx context.Context) *trail {
	if t, ok := ctx.Value(trailKey{}).(*trail); ok {
		return t
	}
	return &trail{}
}

// labeller adds a write to the trail, and returns what gives each of its attempts a new id.
func (t *trail) labeller() func(http.Header) {
	t.mu.Lock()
	defer t.mu.Unlock()
	write := len(t.ids)
	t.ids = append(t.ids, uuid.NewString())
	return func(header http.Header) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.ids[write] = uuid.NewString()
		header.Set("Correlation-Id", t.ids[write])
	}
}

// search finds the jobs or events of the latest writes. It is nil if there has been none.
func (t *trail) search(writes int) url.Values {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.ids) == 0 {
		return nil
	}
	latest := t.ids[max(len(t.ids)-writes, 0):]
	return url.Values{"search": {"correlation_id=" + strings.Join(latest, " or correlation_id=")}, "max": {"50"}}
}
