package client

import (
	"context"
	"net/url"
	"regexp"
	"slices"
)

// plainName is what the names of VMs and disks are made of. The search language
// has no escapes, so nothing else is ever put into a query.
var plainName = regexp.MustCompile(`^[\p{L}0-9._-]+$`)

// searchWord returns the objects whose field holds word in any case, and perhaps others.
func searchWord[T any](ctx context.Context, c *Client, path, field, word string) ([]T, error) {
	if !plainName.MatchString(word) {
		return nil, nil
	}
	return list[T](ctx, c, path, url.Values{"search": {field + "=*" + word + "*"}})
}

// searchExact returns the objects whose field, as read by of, is exactly value.
func searchExact[T any](ctx context.Context, c *Client, path, field, value string, of func(T) *string) ([]T, error) {
	if !plainName.MatchString(value) {
		return nil, nil
	}
	found, err := list[T](ctx, c, path, url.Values{"search": {field + `="` + value + `"`}})
	return slices.DeleteFunc(found, func(object T) bool { return Value(of(object)) != value }), err
}

// Value returns what a field holds, or the zero value if the engine left it out.
func Value[T any](field *T) T {
	if field == nil {
		return *new(T)
	}
	return *field
}

// first picks from the result of a listing, or gives ErrNotFound.
func first[T any](objects []T, err error, wanted func(T) bool) (*T, error) {
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(objects, wanted); i >= 0 {
		return &objects[i], nil
	}
	return nil, ErrNotFound
}
