package client

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// maxIDs keeps a search within the usual limit of a request line, 8 KiB.
	maxIDs = 100
	// slowSearch is more than it takes to read that many disks one by one.
	slowSearch = 500 * time.Millisecond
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

// SearchIDs returns the objects of a collection that have one of the ids. One that it misses may still exist.
func SearchIDs[T any](ctx context.Context, part Part, collection string, ids []string) (all []T, err error) {
	c := part.connection()
	// The engine caches each distinct query for good, so equal batches must read the same.
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), maxIDs) {
		began := c.Now()
		found, err := List[T](ctx, c, Path(collection), url.Values{"search": {"id=" + strings.Join(batch, " or id=")}})
		if err != nil {
			return nil, err
		}
		if c.Since(began) > slowSearch {
			c.slow.Store(collection, true)
		}
		all = append(all, found...)
	}
	return all, nil
}

// SearchesSlowly reports whether SearchIDs has been slow. To search for disks, the engine loads all that it has.
func (c *Client) SearchesSlowly(collection string) bool {
	_, slow := c.slow.Load(collection)
	return slow
}
