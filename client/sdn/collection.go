package sdn

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/locks"
	"terraform-provider-zvirt/client/transport"
)

// cleanupTimeout bounds the calls that tidy up after a failure, which outlive a cancellation.
const cleanupTimeout = 30 * time.Second

func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}

type identified interface{ identity() string }

// collection is one kind of object, named as the key that wraps it in a body.
type collection[T identified] string

func (k collection[T]) path() string { return strings.ReplaceAll(string(k), "_", "-") + "s" }

// pathOf refuses all but a UUID: the service would take anything else for a name.
func (k collection[T]) pathOf(id string) (string, error) {
	parsed, err := uuid.Parse(id)
	if err != nil && (string(k) != string(groups) || id != DefaultGroup) {
		return "", fmt.Errorf("%q is not the id of a %s, which is a UUID", id, strings.ReplaceAll(string(k), "_", " "))
	}
	if err == nil {
		id = parsed.String()
	}
	return k.path() + "/" + id, nil
}

func (k collection[T]) list(ctx context.Context, c *Client, filter url.Values) ([]T, error) {
	var reply map[string][]T
	target := url.URL{Path: k.path(), RawQuery: filter.Encode()}
	if err := c.send(ctx, transport.Request{Method: http.MethodGet, URL: target.String()}, nil, &reply); err != nil {
		return nil, fmt.Errorf("listing %s: %w", k.path(), err)
	}
	all, ok := reply[string(k)+"s"]
	if !ok {
		return nil, fmt.Errorf("%w: it has no %ss", errUnreadable, k)
	}
	slices.SortFunc(all, func(a, b T) int { return strings.Compare(a.identity(), b.identity()) })
	return all, nil
}

// call sends request for one object and unwraps the reply.
func (k collection[T]) call(ctx context.Context, c *Client, id string, request transport.Request, body any) (object T, err error) {
	if request.URL, err = k.pathOf(id); err != nil {
		return object, err
	}
	var reply map[string]T
	if err := c.send(ctx, request, body, &reply); err != nil {
		return object, orGone(err, id)
	}
	if object = reply[string(k)]; object.identity() == "" {
		return object, fmt.Errorf("%w: it has no %s", errUnreadable, k)
	}
	return object, nil
}

func (k collection[T]) get(ctx context.Context, c *Client, id string) (T, error) {
	return k.call(ctx, c, id, transport.Request{Method: http.MethodGet}, nil)
}

// put is for a change that does no harm when it arrives twice.
func (k collection[T]) put(ctx context.Context, c *Client, id string, change any) (T, error) {
	return k.call(ctx, c, id, transport.Request{Method: http.MethodPut, Repeatable: true}, wrap(string(k), change))
}

// putOnce is for a change that is refused the second time. done recognises its result.
func (k collection[T]) putOnce(ctx context.Context, c *Client, id string, change any, done func(T) bool) error {
	path, err := k.pathOf(id)
	if err != nil {
		return err
	}
	landed := func(ctx context.Context) (bool, error) {
		object, err := k.get(ctx, c, id)
		return err == nil && done(object), err
	}
	return c.send(ctx, transport.Request{Method: http.MethodPut, URL: path, Landed: landed}, wrap(string(k), change), nil)
}

func (k collection[T]) remove(ctx context.Context, c *Client, id string) error {
	path, err := k.pathOf(id)
	if err != nil {
		return err
	}
	return client.UnlessGone(orGone(c.send(ctx, transport.Request{Method: http.MethodDelete, URL: path, Repeatable: true}, nil, nil), id))
}

// create makes exactly one object, even if the reply is lost. Names repeat, so
// ours is told by being new: no other create with the same filter runs meanwhile
// in this process, and what matched the filter beforehand is not ours.
func (k collection[T]) create(ctx context.Context, c *Client, filter url.Values, fields any, matches func(T) bool) (made T, err error) {
	unlock, err := locks.Lock[collection[T]](ctx, &c.locks, filter.Encode())
	if err != nil {
		return made, err
	}
	defer unlock()
	before, err := k.list(ctx, c, filter)
	if err != nil {
		return made, err
	}
	landed := func(ctx context.Context) (bool, error) {
		now, err := k.list(ctx, c, filter)
		fresh := slices.DeleteFunc(now, func(object T) bool {
			return !matches(object) || slices.ContainsFunc(before, func(old T) bool { return old.identity() == object.identity() })
		})
		if len(fresh) > 1 {
			return false, fmt.Errorf("%s and %s were both made just now and look alike; import one or delete it",
				fresh[0].identity(), fresh[1].identity())
		}
		if len(fresh) == 1 {
			made = fresh[0]
		}
		return len(fresh) == 1, err
	}
	var reply map[string]T
	err = c.send(ctx, transport.Request{Method: http.MethodPost, URL: k.path(), Landed: landed}, wrap(string(k), fields), &reply)
	if err == nil && made.identity() == "" {
		if made = reply[string(k)]; made.identity() == "" {
			err = fmt.Errorf("%w: it has no %s", errUnreadable, k)
		}
	}
	return made, settle(ctx, err, landed)
}

// settle takes a last look at a write whose outcome is in doubt, as after a cancellation, so that what it made is not orphaned.
func settle(ctx context.Context, err error, landed func(context.Context) (bool, error)) error {
	if !errors.Is(err, transport.ErrReplyLost) && !errors.Is(err, errUnreadable) {
		return err
	}
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	if done, _ := landed(ctx); done {
		return nil
	}
	return err
}

func filterBy(key, value string) url.Values {
	if value == "" {
		return nil
	}
	return url.Values{key: {value}}
}
