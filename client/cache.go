package client

import (
	"context"
	"strings"
	"sync"
	"time"
)

// CacheLife is how long an answer about the inventory is reused. Only tests that replay requests change it.
var CacheLife = 10 * time.Second

// cache lets the checks of many resources share their questions about the inventory.
type cache struct{ entries sync.Map }

type cacheEntry struct {
	asked time.Time
	done  chan struct{}
	value any
	err   error
}

// invalidate forgets everything after a write that may have changed the inventory.
func (c *cache) invalidate(written string) {
	if !strings.HasPrefix(written, "/vms") && !strings.HasPrefix(written, "/disks") {
		c.entries.Clear()
	}
}

// cached returns a recent answer for key, which the caller must not change. It keeps no failure.
func cached[T any](ctx context.Context, c *Client, key string, ask func() (T, error)) (T, error) {
	for {
		mine := &cacheEntry{asked: time.Now(), done: make(chan struct{})}
		stored, shared := c.inventory.entries.LoadOrStore(key, mine)
		if !shared {
			defer close(mine.done)
			value, err := ask()
			mine.value, mine.err = value, err
			return value, err
		}
		entry := stored.(*cacheEntry)
		select {
		case <-entry.done:
		case <-ctx.Done():
			return *new(T), context.Cause(ctx)
		}
		if value, ok := entry.value.(T); ok && entry.err == nil && time.Since(entry.asked) < CacheLife {
			return value, nil
		}
		c.inventory.entries.CompareAndDelete(key, entry)
	}
}

func getCached[T any](ctx context.Context, c *Client, path string) (*T, error) {
	return cached(ctx, c, path, func() (*T, error) { return get[T](ctx, c, path, nil) })
}

func listCached[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	collection, err := getCached[Collection[T]](ctx, c, path)
	return collection.All(), err
}
