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

// IsSearchable reports whether text can be put into a query.
func IsSearchable(text string) bool { return plainName.MatchString(text) }

// SearchWord returns the objects whose field holds word in any case, and perhaps others.
func SearchWord[T any](ctx context.Context, c Part, path, field, word string) ([]T, error) {
	if !IsSearchable(word) {
		return nil, nil
	}
	return List[T](ctx, c, path, url.Values{"search": {field + "=*" + word + "*"}})
}

// SearchExact returns the objects whose field, as read by of, is exactly value.
func SearchExact[T any](ctx context.Context, c Part, path, field, value string, of func(T) *string) ([]T, error) {
	if !IsSearchable(value) {
		return nil, nil
	}
	found, err := List[T](ctx, c, path, url.Values{"search": {field + `="` + value + `"`}})
	return slices.DeleteFunc(found, func(object T) bool { return Value(of(object)) != value }), err
}
