package client

import (
	"context"
	"slices"
	"sync"
)

// fewPolled is up to how many objects of a collection cost the engine less to read one by one than to search for.
var fewPolled = map[string]int{"disks": 10}

// batcher answers the polls of many waiters with one search.
type batcher[T any] struct {
	client     *Client
	collection string

	mu   sync.Mutex
	open *round[T]
	// overlooked holds the ids that a search has missed although they exist.
	overlooked sync.Map
}

// round is one search and those who wait for it.
type round[T any] struct {
	ids     []string
	waiters int
	cancel  context.CancelFunc
	done    chan struct{}
	found   []T
	failed  bool
}

// Batched reads one object of a collection, for Poll. It is no staler than the call.
func Batched[T any](ctx context.Context, part Part, collection, id string, idOf func(T) string) (*T, error) {
	c := part.connection()
	shared, _ := c.poller.batchers.LoadOrStore(collection, &batcher[T]{client: c, collection: collection})
	b := shared.(*batcher[T])
	r := b.join(ctx, id)
	defer b.leave(r)
	select {
	case <-r.done:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if i := slices.IndexFunc(r.found, func(object T) bool { return idOf(object) == id }); i >= 0 {
		return &r.found[i], nil
	}
	// A search that failed or missed proves nothing. A first miss mostly ends the wait, so its read takes no turn:
	// turns for those would hold many deletes to a few in a second.
	_, overlooked := b.overlooked.Load(id)
	if b.searches(r) && (r.failed || overlooked) {
		if err := b.client.poller.singleTurn(ctx); err != nil {
			return nil, err
		}
	}
	object, err := Get[T](ctx, b.client, Path(b.collection, id), nil)
	if err == nil && b.searches(r) && !r.failed {
		b.overlooked.Store(id, true)
	}
	return object, err
}

// searches is false for a round whose waiters read for themselves, in its turn.
func (b *batcher[T]) searches(r *round[T]) bool { return len(r.ids) > max(1, fewPolled[b.collection]) }

func (b *batcher[T]) join(ctx context.Context, id string) *round[T] {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open == nil || len(b.open.ids) == maxIDs {
		shared, cancel := context.WithCancel(context.WithoutCancel(ctx))
		b.open = &round[T]{cancel: cancel, done: make(chan struct{})}
		go b.run(shared, b.open)
	}
	b.open.ids = append(b.open.ids, id)
	b.open.waiters++
	return b.open
}

func (b *batcher[T]) leave(r *round[T]) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if r.waiters--; r.waiters == 0 {
		r.cancel()
	}
}

func (b *batcher[T]) run(ctx context.Context, r *round[T]) {
	defer close(r.done)
	err := b.client.poller.turn(ctx)
	b.mu.Lock()
	if b.open == r {
		b.open = nil
	}
	b.mu.Unlock()
	if err == nil && b.searches(r) {
		r.found, err = SearchIDs[T](ctx, b.client, b.collection, r.ids)
	}
	r.failed = err != nil
}
