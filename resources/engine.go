package resources

import (
	"errors"
	"reflect"
	"sync"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

var errNotConnected = errors.New("the provider's configuration depends on values that are not known until apply. Apply what it depends on first, with -target")

// Engine is a configured provider: the connection, and what one run of the CLI shares among its resources.
// It is nil while the provider's configuration is unknown.
type Engine struct {
	*client.Client
	AdoptExisting bool
	// Began is when the run did.
	Began time.Time
	networking

	holders      holders
	notes        sync.Map
	shared       sync.Map
	signInFailed sync.Once
}

// Connect returns the Engine for a provider block, or nil if the block is invalid or not yet known. It sends nothing.
func Connect(block schema.Data, userAgent string, d *schema.Diagnostics) *Engine {
	// No fallback to the environment either: it could name another engine.
	if block.HasUnknown() {
		return nil
	}
	config := complete(block, d)
	settings := config.client(userAgent, d)
	if d.HasError() {
		return nil
	}
	connection, err := client.New(settings)
	if err != nil {
		d.Errorf(nil, "Invalid provider configuration", "%s", sentence(err))
		return nil
	}
	engine := &Engine{Client: connection, AdoptExisting: config.AdoptExisting.Get(), Began: time.Now()}
	engine.prepareNetworking(config)
	return engine
}

// IsConnected reports whether the provider is configured.
func (e *Engine) IsConnected() bool { return e != nil }

// Close ends the session, if there is one.
func (e *Engine) Close() {
	if e.IsConnected() {
		e.closeOVN()
		e.Client.Close()
	}
}

// Note is a fact that one resource leaves for others in the same run, such as "recycled VM 123".
type Note string

// Remember leaves a note, and reports whether it is new.
func (e *Engine) Remember(note Note) bool {
	_, known := e.notes.LoadOrStore(note, true)
	return !known
}

// Remembers reports whether a note was left.
func (e *Engine) Remembers(note Note) bool {
	_, found := e.notes.Load(note)
	return found
}

// StopOf is the note that this run has planned to stop a VM, and to leave it off.
func StopOf(vmID string) Note { return Note("stops " + vmID) }

func changeOf(id string) Note { return Note("changes " + id) }

// WillChange reports whether this run has planned a change to an object. An object that is referred to is planned first.
func (e *Engine) WillChange(id string) bool { return e.Remembers(changeOf(id)) }

// Shared returns the run's one value of type T, for what resources share beyond notes. It starts as the zero value.
func Shared[T any](e *Engine) *T {
	value, _ := e.shared.LoadOrStore(reflect.TypeFor[T](), new(T))
	return value.(*T)
}

// reportOnce keeps a failed sign-in from being told once for every resource. One error stops the run.
func (e *Engine) reportOnce(signIn error, d *schema.Diagnostics) {
	e.signInFailed.Do(func() { reportSignIn(d, signIn) })
}
