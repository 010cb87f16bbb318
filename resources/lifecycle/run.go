package lifecycle

import (
	"errors"
	"reflect"
	"sync"
	"time"

	"terraform-provider-zvirt/client"
)

var errNotConnected = errors.New("the provider's configuration depends on values that are not known until apply. " +
	"Apply what it depends on first, with -target")

// Run is a configured provider, for one run of the CLI. It is nil while the provider's configuration is unknown.
type Run struct {
	*client.Client
	AdoptExisting bool
	Began         time.Time

	services []any
	record   *record
	// facts holds a map[K]V for each *Facts[K, V], and mu guards it.
	facts map[any]any
	mu    sync.Mutex
}

// Begin returns a run on a connection. services are the other clients that Bind can hand out.
func Begin(connection *client.Client, services ...any) *Run {
	run := &Run{Client: connection, Began: time.Now(), record: newRecord(), facts: map[any]any{}}
	run.services = append(services, connection, run)
	return run
}

// IsConnected reports whether the provider is configured.
func (r *Run) IsConnected() bool { return r != nil }

// End closes the connections, if there are any.
func (r *Run) End() {
	if !r.IsConnected() {
		return
	}
	for _, service := range r.services {
		if open, ok := service.(interface{ Close() }); ok && service != r {
			open.Close()
		}
	}
}

// Bind fills the struct in which a kind lists the parts of the client that it uses:
//
//	type engine struct {
//		*lifecycle.Run // for facts, locks and waiting
//		Tags access.Tags
//	}
//
// A field gets the run's service of its type or, if it is a struct, is filled in the same way.
func Bind[E any](run *Run) (engine E) {
	run.bind(reflect.ValueOf(&engine).Elem())
	return engine
}

func (r *Run) bind(target reflect.Value) {
	for _, service := range r.services {
		if value := reflect.ValueOf(service); value.Type().AssignableTo(target.Type()) {
			target.Set(value)
			return
		}
	}
	for i := range target.NumField() {
		r.bind(target.Field(i))
	}
}
