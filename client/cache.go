package client

import (
	"context"
	"sync/atomic"
	"time"
)

// Workload marks a Part whose writes leave the inventory as it is. A write through any other empties the cache.
type Workload interface{ KeepsCache() }

// ForgetCache has the next questions about the inventory go to the engine.
func (c *Client) ForgetCache() { c.cache.Clear() }

// answer lets the checks of many resources share a question about the inventory.
type answer struct {
	given time.Time
	done  chan struct{}
	value any
	err   error
}

// Cached returns a recent answer for key, which the caller must not change. It keeps no failure.
func Cached[T any](ctx context.Context, part Part, key string, ask func() (T, error)) (T, error) {
	c := part.connection()
	for {
		mine := &answer{done: make(chan struct{})}
		stored, shared := c.cache.LoadOrStore(key, mine)
		if !shared {
			defer close(mine.done)
			value, err := ask()
			mine.value, mine.err, mine.given = value, err, time.Now()
			return value, err
		}
		entry := stored.(*answer)
		select {
		case <-entry.done:
		case <-ctx.Done():
			return *new(T), context.Cause(ctx)
		}
		if value, ok := entry.value.(T); ok && entry.err == nil && time.Since(entry.given) < c.CacheLife {
			return value, nil
		}
		c.cache.CompareAndDelete(key, entry)
	}
}

// GetCached is Get for the inventory.
func GetCached[T any](ctx context.Context, c Part, path string) (*T, error) {
	return Cached(ctx, c, path, func() (*T, error) { return Get[T](ctx, c, path, nil) })
}

// ListCached is List for the inventory.
func ListCached[T any](ctx context.Context, c Part, path string) ([]T, error) {
	collection, err := GetCached[Collection[T]](ctx, c, path)
	return collection.All(), err
}

// IsFrequent counts a question, and reports whether it has come so often that one listing should answer the rest.
func (c *Client) IsFrequent(question string) bool {
	count, _ := c.questions.LoadOrStore(question, new(atomic.Int64))
	return count.(*atomic.Int64).Add(1) >= manyAsked
}
