package rest

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/search"
	"terraform-provider-zvirt/simulator/wire"
)

// List serves a top-level collection. Without fields it ignores a search.
func List[T model.Member](t *model.Table[T], name string, fields search.Fields[T]) Handler {
	return func(c *Call) error {
		ids, ok := search.OnlyIDs(c.query.Get("search"))
		if !ok || fields["id"] == nil {
			return ShowFound(c, name, t.All(), fields)
		}
		// Polling asks for a few of thousands.
		var candidates model.Table[T]
		for _, id := range ids {
			if item, ok := (*t)[id]; ok {
				candidates.Add(item)
			}
		}
		return ShowFound(c, name, candidates.All(), fields)
	}
}

// ShowFound answers with the items that the user sees and the request's search selects.
func ShowFound[T model.Member](c *Call, name string, items []T, fields search.Fields[T]) error {
	if err := c.MayQuery(); err != nil {
		return err
	}
	items = slices.DeleteFunc(items, func(item T) bool { return !c.Sees(item) })
	limit, err := strconv.Atoi(c.query.Get("max"))
	if err != nil {
		limit = -1
	}
	text := c.query.Get("search")
	if fields == nil {
		text = ""
	}
	// Where the engine intersects the result with another list, it cannot page.
	intersects := name == "disks" || c.Filtered && (name != "vms" || !strings.Contains(text, "sortby name asc"))
	options := search.Options{CaseSensitive: c.Option("case_sensitive"), Max: limit, FirstPageOnly: intersects}
	return ShowAll(c, name, search.Run(text, items, fields, options))
}

// ListOf serves a sub-collection of the entity that the path names first. It
// is empty, not missing, if there is no such entity.
func ListOf[P, T model.Member](parents *model.Table[P], name string, items func(P) []T) Handler {
	return OrEmpty(name, On(parents, model.Read, func(c *Call, parent P) error { return ShowAll(c, name, items(parent)) }))
}

// OrEmpty turns the 404 of a handler into an empty list.
func OrEmpty(name string, handle Handler) Handler {
	return func(c *Call) error {
		err := handle(c)
		if errors.Is(err, fault.ErrNotFound) {
			return c.OK(wire.New(name))
		}
		return err
	}
}

// ShowAll answers with a list of entities.
func ShowAll[T model.Member](c *Call, name string, items []T) error {
	return ShowEach(c, name, items, func(item T) *wire.Element { return item.Render(c.Caller) })
}

// ShowEach answers with a list of what render makes of each item.
func ShowEach[T any](c *Call, name string, items []T, render func(T) *wire.Element) error {
	e := wire.New(name)
	for _, item := range items {
		e.Add(render(item))
	}
	return c.OK(e)
}

// Searchable adds the fields that every searchable entity has.
func Searchable[T model.Member](fields search.Fields[T]) search.Fields[T] {
	fields["name"] = One(func(item T) string { return item.Base().Name })
	fields["description"] = One(func(item T) string { return item.Base().Description })
	fields["comment"] = One(func(item T) string { return item.Base().Comment })
	return fields
}

// One makes a search field that has one value.
func One[T any](value func(T) string) func(T) []string {
	return func(item T) []string { return []string{value(item)} }
}

// IDField is the search field of ids.
func IDField[T model.Member](item T) []string { return []string{item.Base().ID} }
