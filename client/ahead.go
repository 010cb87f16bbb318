package client

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"terraform-provider-zvirt/client/locks"
)

// The CLI refreshes a few resources at a time, in any order, and does not say which are to come. So once it has asked
// for several objects, those whose names begin like theirs are read in pages, and kept until it asks.
const (
	// manyAsked is how many objects must have been asked for before any is read ahead.
	manyAsked = 8
	// kinAsked is how many of their names must have a beginning for that to be searched.
	kinAsked = 4
	// A further page has to be earned, mostly by hits. That bounds the waste where the pages hold other people's objects.
	missesForPage, hitsForPage = 50, 10
)

// Pages says how a collection is read ahead.
type Pages[T any] struct {
	// Key is the same for all reads that can serve each other.
	Key string
	// Field is the search field of names.
	Field string
	Size  int
	// Halved has a page read as two halves at once, since the engine spends one core on a request.
	Halved bool
	ID     func(T) string
	// List runs a search. It must give each object as a read by id would.
	List func(ctx context.Context, search url.Values) ([]T, error)
}

// shelf holds what has been read ahead with one key.
type shelf[T any] struct {
	turn     locks.Mutex
	held     map[string]shelved[T]
	asked    map[string]bool
	prefixes map[string]*prefix
	// debt is the pages, or parts of them, that have been read and not yet earned.
	debt   float64
	failed bool
}

type shelved[T any] struct {
	object T
	read   time.Time
}

// prefix is a beginning of names, and how far its search has come.
type prefix struct {
	text         string
	asked, pages int
	ended        bool
	read         time.Time
}

// StopReadingAhead keeps what has been read ahead from serving, for good. Every write does that.
func (c *Client) StopReadingAhead() { c.writing.Store(true) }

// ReadAhead returns an object from a recent search, at most once, for a refresh. name is what it was last called.
// Nil says nothing about the object: the caller has to read it by its id.
func ReadAhead[T any](ctx context.Context, part Part, pages Pages[T], id, name string) *T {
	c := part.connection()
	shared, _ := c.shelves.LoadOrStore(pages.Key, &shelf[T]{
		held: map[string]shelved[T]{}, asked: map[string]bool{}, prefixes: map[string]*prefix{},
	})
	s := shared.(*shelf[T])
	unlock, err := s.turn.Lock(ctx)
	if err != nil {
		return nil
	}
	defer unlock()
	if s.asked[id] || name == "" || c.writing.Load() {
		return nil
	}
	kin := s.kinOf(name)
	isFresh := func(read time.Time) bool { return time.Since(read) < c.ReadAheadLife }
	if !isFresh(kin.read) {
		kin.pages, kin.ended = 0, false
	}
	if !isFresh(s.held[id].read) && len(s.asked)+1 >= manyAsked && s.debt <= 0 && !kin.ended && !s.failed {
		s.readPage(ctx, pages, kin)
	}
	found := s.held[id]
	delete(s.held, id)
	s.asked[id] = true
	if !isFresh(found.read) || c.writing.Load() {
		s.debt -= 1.0 / missesForPage
		return nil
	}
	s.debt -= 1.0 / hitsForPage
	return &found.object
}

// kinOf counts a name, and returns its longest beginning that enough others have.
func (s *shelf[T]) kinOf(name string) (kin *prefix) {
	letters := []rune(strings.ToLower(name))
	for n := range len(letters) + 1 {
		text := string(letters[:n])
		if n > 0 && !IsSearchable(text) {
			break
		}
		if s.prefixes[text] == nil {
			s.prefixes[text] = &prefix{text: text}
		}
		p := s.prefixes[text]
		if p.asked++; n == 0 || p.asked >= kinAsked {
			kin = p
		}
	}
	return kin
}

func (s *shelf[T]) readPage(ctx context.Context, pages Pages[T], kin *prefix) {
	kin.pages++
	kin.read = time.Now()
	found, err := pages.read(ctx, kin.text, kin.pages)
	if err != nil { // one broken object fails a page, and reads by id tell which
		s.failed = true
		return
	}
	kin.ended = len(found) < pages.Size
	s.debt += max(float64(len(found))/float64(pages.Size), 1.0/hitsForPage) // an empty page is not free
	for _, object := range found {
		if id := pages.ID(object); !s.asked[id] {
			s.held[id] = shelved[T]{object, kin.read}
		}
	}
}

// read gets no second page of disks, nor any for a limited user. Longer prefixes then reach the rest.
// It asks for no order: with "sortby name asc" the engine ignores the rest of a limited user's search.
func (p Pages[T]) read(ctx context.Context, beginning string, number int) ([]T, error) {
	parts := make([][]T, 1)
	if p.Halved {
		parts = make([][]T, 2)
	}
	var group errgroup.Group
	for i := range parts {
		search := p.Field + "=" + beginning + "*"
		if page := (number-1)*len(parts) + i + 1; page > 1 {
			search += " page " + strconv.Itoa(page)
		}
		group.Go(func() (err error) {
			parts[i], err = p.List(ctx, url.Values{"search": {search}, "max": {strconv.Itoa(p.Size / len(parts))}})
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(parts...), err
}
