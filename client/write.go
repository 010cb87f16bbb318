package client

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/http"
	"net/url"
	"time"
)

// creationGrace is how long a create outlives an interrupt, so that its id is not lost.
const creationGrace = 5 * time.Second

// Create posts body. After a lost reply, find looks the object up and gives ErrNotFound if it was not made.
func Create[T any](
	ctx context.Context, c Part, path string, query url.Values, body *T, find func(context.Context) (*T, error),
) (*T, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	patient, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(creationGrace, func() { cancel(context.Cause(ctx)) })
	})()

	var found *T
	made, err := fetch[T](patient, c, call{http.MethodPost, path, query, body, func(ctx context.Context) (landed bool, err error) {
		found, err = find(ctx)
		return Exists(err)
	}})
	if err == nil && made == nil {
		return found, nil
	}
	return made, err
}

// Update puts the fields that change holds. After a lost reply it reads whether they show.
// The reply proves nothing: it can hold old values, or new ones that then fail.
func Update[T any](ctx context.Context, c Part, path string, query url.Values, change *T) error {
	return Put(ctx, c, path, query, change, Showing(c, path, query, change))
}

// Put is Update with its own way to look up a lost reply.
func Put[T any](ctx context.Context, c Part, path string, query url.Values, change *T, landed Landed) error {
	_, err := send(ctx, c, call{http.MethodPut, path, query, change, landed})
	return err
}

// Post adds to a collection, where no new id comes of that.
func Post[T any](ctx context.Context, c Part, path string, body T, landed Landed) error {
	_, err := send(ctx, c, call{http.MethodPost, path, nil, body, landed})
	return err
}

// Delete takes from a collection what cannot be read by its own path. See Remove.
func Delete(ctx context.Context, c Part, path string, query url.Values, landed Landed) error {
	_, err := send(ctx, c, call{http.MethodDelete, path, query, nil, landed})
	return err
}

// HarmlessTwice is the Landed of a write that is simply sent again after a lost reply.
func HarmlessTwice(context.Context) (bool, error) { return false, nil }

// Showing returns a read that tells whether an object has the fields that change holds.
func Showing[T any](c Part, path string, query url.Values, change *T) Landed {
	return func(ctx context.Context) (bool, error) {
		found, err := Get[T](ctx, c, path, query)
		return err == nil && Shows(found, change), err
	}
}

// Remove deletes the object at path. One that is already gone is no error.
func Remove(ctx context.Context, c Part, path string) error {
	isGone := func(ctx context.Context) (bool, error) {
		_, err := send(ctx, c, call{method: http.MethodGet, path: path})
		there, err := Exists(err)
		return !there && err == nil, err
	}
	err := Delete(ctx, c, path, nil, isGone)
	if IsServerError(err) { // the engine trips over an object that goes just then
		if gone, _ := isGone(ctx); gone {
			return nil
		}
	}
	return UnlessGone(err)
}

// Action is the body of a POST that does something to an object.
type Action struct {
	XMLName           xml.Name `xml:"action"`
	UseInitialization bool     `xml:"use_initialization,omitempty"`
	StorageDomain     *Ref     `xml:"storage_domain"`
	Host              *Ref     `xml:"host"`
	Reason            string   `xml:"reason,omitempty"`
	Force             bool     `xml:"force,omitempty"`
	Status            string   `xml:"status,omitempty"`
}

// Act returns once the engine has accepted the action, not when it is done.
func Act[T any](ctx context.Context, c Part, path string, body T, landed Landed) error {
	response, err := send(ctx, c, call{http.MethodPost, path, nil, body, landed})
	if err != nil {
		return err
	}
	var result Action
	if xml.Unmarshal(response.Body, &result) == nil && result.Status == "failed" {
		return faultOf(response)
	}
	return nil
}

// Ask posts an action that only asks something, and returns the reply.
func Ask[T any](ctx context.Context, c Part, path string, body T) (*T, error) {
	return fetch[T](ctx, c, call{http.MethodPost, path, nil, body, HarmlessTwice})
}

// ActOnce is Act without a second attempt.
func ActOnce(ctx context.Context, c Part, path string) error {
	_, err := sendJudged(ctx, c, call{method: http.MethodPost, path: path, body: Action{}}, nil)
	return err
}

// RemoveAndWait deletes an object that stays, locked, until its data is gone, and is unlocked again if that fails.
func RemoveAndWait(ctx context.Context, part Part, what, path string, isLocked func(context.Context) (bool, error)) error {
	c, ctx := part.connection(), Correlate(ctx)
	if err := Remove(ctx, part, path); err != nil {
		return err
	}
	lastBusy := c.Now()
	return c.Wait(ctx, what+" to be deleted", func() (bool, error) {
		locked, err := isLocked(ctx)
		if there, err := Exists(err); !there {
			return err == nil, err
		}
		state := Running
		if !locked {
			state, err = c.Progress(ctx)
		}
		if state == Running {
			lastBusy = c.Now()
		} else if state == Failed || c.Since(lastBusy) > SettleWindow {
			err = c.Explain(ctx, ErrNoEffect)
		}
		return false, err
	})
}

// Precondition is what must hold for a destructive write to be safe. Its caller has just checked it.
type Precondition func(context.Context) error

type provided struct {
	Part
	holds Precondition
}

// Provided returns a part whose writes check holds again before each further attempt, which may be minutes later.
func Provided(part Part, holds Precondition) Part { return provided{part, holds} }

// unwrap returns a part as it was before Provided, and its precondition or nil.
func unwrap(part Part) (Part, Precondition) {
	p, ok := part.(provided)
	if !ok || p.holds == nil {
		return cmp.Or(p.Part, part), nil
	}
	// The writes of a precondition must not pass for the write that it guards.
	return p.Part, func(ctx context.Context) error { return p.holds(Correlate(ctx)) }
}
