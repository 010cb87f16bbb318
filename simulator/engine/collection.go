package engine

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

// on runs a handler on the entity that the path names first, if the user
// holds the permit for it. What the user may not see does not exist.
func on[T member](t *table[T], needed permit, handle func(*call, T) error) handler {
	return onNth(0, t, needed, handle)
}

// onChild is like on for the entity that the path names second.
func onChild[T member](t *table[T], needed permit, handle func(*call, T) error) handler {
	return onNth(1, t, needed, handle)
}

func onNth[T member](n int, t *table[T], needed permit, handle func(*call, T) error) handler {
	return func(c *call) error {
		if err := c.mayQuery(); err != nil {
			return err
		}
		item, ok := (*t)[c.ids[n]]
		if !ok || !c.sees(item) {
			return errNotFound
		}
		c.subject = item
		if id := c.body.Get("@id"); id != "" && id != c.ids[n] && c.body.Name == item.render(c).Name {
			return errImmutableID
		}
		if err := c.need(needed, item); err != nil {
			return err
		}
		return handle(c, item)
	}
}

func show[T member](c *call, item T) error { return c.ok(item.render(c)) }

func get[T member](t *table[T]) handler { return on(t, read, show[T]) }

// update returns the handler that stores what merged makes of a request.
func update[V any, T interface {
	*V
	member
}](merged func(*call, T) (V, error)) func(*call, T) error {
	return func(c *call, item T) error {
		value, err := merged(c, item)
		if err != nil {
			return err
		}
		*item = value
		return show(c, item)
	}
}

// showChild answers with the one of items that the path names last.
func showChild[T member](c *call, items []T) error {
	var none T
	item := byID(items, c.ids[len(c.ids)-1])
	if item == none {
		return errNotFound
	}
	return show(c, item)
}

// list serves a top-level collection. Without fields it ignores a search.
func list[T member](t *table[T], name string, fields search.Fields[T]) handler {
	return func(c *call) error {
		ids, ok := search.OnlyIDs(c.query.Get("search"))
		if !ok || fields["id"] == nil {
			return showFound(c, name, t.all(), fields)
		}
		// Polling asks for a few of thousands.
		var candidates table[T]
		for _, id := range ids {
			if item, ok := (*t)[id]; ok {
				candidates.add(item)
			}
		}
		return showFound(c, name, candidates.all(), fields)
	}
}

func showFound[T member](c *call, name string, items []T, fields search.Fields[T]) error {
	if err := c.mayQuery(); err != nil {
		return err
	}
	items = slices.DeleteFunc(items, func(item T) bool { return !c.sees(item) })
	limit, err := strconv.Atoi(c.query.Get("max"))
	if err != nil {
		limit = -1
	}
	text := c.query.Get("search")
	if fields == nil {
		text = ""
	}
	// Where the engine intersects the result with another list, it cannot page.
	intersects := name == "disks" || c.filtered && (name != "vms" || !strings.Contains(text, "sortby name asc"))
	options := search.Options{CaseSensitive: c.option("case_sensitive"), Max: limit, FirstPageOnly: intersects}
	return showAll(c, name, search.Run(text, items, fields, options))
}

// listOf serves a sub-collection of the entity that the path names first. It
// is empty, not missing, if there is no such entity.
func listOf[P, T member](parents *table[P], name string, items func(P) []T) handler {
	return orEmpty(name, on(parents, read, func(c *call, parent P) error { return showAll(c, name, items(parent)) }))
}

func orEmpty(name string, handle handler) handler {
	return func(c *call) error {
		err := handle(c)
		if errors.Is(err, errNotFound) {
			return c.ok(wire.New(name))
		}
		return err
	}
}

// ifMissing answers with err if there is no entity with the nth id of the path.
func ifMissing[T member](n int, t *table[T], err func(id string) error, handle handler) handler {
	return func(c *call) error {
		if _, ok := (*t)[c.ids[n]]; !ok {
			return cmp.Or(c.mayQuery(), err(c.ids[n]))
		}
		return handle(c)
	}
}

// notFoundAs replaces the empty 404 of a handler. The id is the last of the path.
func notFoundAs(err func(id string) error, handle handler) handler {
	return func(c *call) error {
		result := handle(c)
		if errors.Is(result, errNotFound) {
			return err(c.ids[len(c.ids)-1])
		}
		return result
	}
}

func showAll[T member](c *call, name string, items []T) error {
	return showEach(c, name, items, func(item T) *wire.Element { return item.render(c) })
}

func showEach[T any](c *call, name string, items []T, render func(T) *wire.Element) error {
	e := wire.New(name)
	for _, item := range items {
		e.Add(render(item))
	}
	return c.ok(e)
}

// adminOnly guards a query that the engine does not run for filtered users.
func adminOnly(handle handler) handler {
	return func(c *call) error {
		if err := cmp.Or(c.mayQuery(), when(c.filtered, errAdminQuery)); err != nil {
			return err
		}
		return handle(c)
	}
}

// searchable adds the fields that every searchable entity has.
func searchable[T member](fields search.Fields[T]) search.Fields[T] {
	fields["name"] = one(func(item T) string { return item.base().Name })
	fields["description"] = one(func(item T) string { return item.base().Description })
	fields["comment"] = one(func(item T) string { return item.base().Comment })
	return fields
}

func one[T any](value func(T) string) func(T) []string {
	return func(item T) []string { return []string{value(item)} }
}

func idField[T member](item T) []string { return []string{item.base().id} }

// onPart runs a handler on the part of an entity that the path names second.
func onPart[P, T member](t *table[P], needed permit, parts func(P) []T, handle func(*call, P, T) error) handler {
	return on(t, needed, func(c *call, whole P) error {
		var none T
		part := byID(parts(whole), c.ids[1])
		if part == none {
			return errNotFound
		}
		return handle(c, whole, part)
	})
}

func showPart[P, T member](c *call, _ P, part T) error { return show(c, part) }
