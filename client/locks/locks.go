// Package locks serialises this process's work on one object.
package locks

import (
	"context"
	"sync"
)

// ByID holds one lock for each id. The zero value is ready for use.
type ByID struct{ locks sync.Map }

// Lock waits until nobody else holds id, or until ctx ends.
func (b *ByID) Lock(ctx context.Context, id string) (unlock func(), err error) {
	entry, _ := b.locks.LoadOrStore(id, make(chan struct{}, 1))
	held := entry.(chan struct{})
	select {
	case held <- struct{}{}:
		return sync.OnceFunc(func() { <-held }), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
