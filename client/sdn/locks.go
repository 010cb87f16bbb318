package sdn

import (
	"context"
	"strings"
	"sync"
)

// locks serialize the work on one object. Who needs two takes the router's
// before the network's.
type locks struct{ held sync.Map }

func (l *locks) lock(ctx context.Context, key string) (unlock func(), err error) {
	key = strings.ToLower(key)
	released := make(chan struct{})
	for {
		holder, taken := l.held.LoadOrStore(key, released)
		if !taken {
			return func() { l.held.Delete(key); close(released) }, nil
		}
		select {
		case <-holder.(chan struct{}):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// holding runs work under the lock on key.
func (l *locks) holding(ctx context.Context, key string, work func() error) error {
	unlock, err := l.lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}
