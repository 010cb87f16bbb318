// Package locks serialises this process's work on one object. Each wait ends with its context.
package locks

import (
	"context"
	"sync"
	"time"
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

// patience is how long Lock holds some locks while it waits for another.
const patience = 200 * time.Millisecond

// Lock waits until nobody else holds any T with one of the ids. Another type's object of that id is another lock.
// It takes all or none, since the holder of one may be waiting for the work that another guards.
func Lock[T any](ctx context.Context, table *Table, ids ...string) (unlock func(), err error) {
	if len(ids) == 0 {
		return func() {}, nil
	}
	mutex, _ := table.mutexes.LoadOrStore(key[T](ids[0]), new(Mutex))
	for {
		unlockFirst, err := mutex.(*Mutex).Lock(ctx)
		if err != nil {
			return nil, err
		}
		briefly, cancel := context.WithTimeout(ctx, patience)
		unlockRest, err := Lock[T](briefly, table, ids[1:]...)
		if cancel(); err == nil {
			return func() { unlockRest(); unlockFirst() }, nil
		}
		if unlockFirst(); ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
}
