// Package locks serialises this process's work on one object. Each wait ends with its context.
package locks

import (
	"context"
	"sync"
)

// Mutex is one lock. The zero value is ready for use.
type Mutex struct {
	prepare sync.Once
	held    chan struct{}
}

// Lock waits until nobody else holds m.
func (m *Mutex) Lock(ctx context.Context) (unlock func(), err error) {
	m.prepare.Do(func() { m.held = make(chan struct{}, 1) })
	select {
	case m.held <- struct{}{}:
		return sync.OnceFunc(func() { <-m.held }), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Table holds a Mutex for each type and id. The zero value is ready for use.
type Table struct{ mutexes sync.Map }

type key[T any] string

// Lock waits until nobody else holds the T with an id. Another type's object of that id is another lock.
func Lock[T any](ctx context.Context, table *Table, id string) (unlock func(), err error) {
	mutex, _ := table.mutexes.LoadOrStore(key[T](id), new(Mutex))
	return mutex.(*Mutex).Lock(ctx)
}
