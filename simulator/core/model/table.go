package model

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/wire"
)

// Table holds the entities of one kind by id.
type Table[T Member] map[string]T

func (t *Table[T]) Add(item T) T {
	if *t == nil {
		*t = Table[T]{}
	}
	(*t)[item.Base().ID] = item
	return item
}

// Where returns the wanted entities in order of name.
func (t Table[T]) Where(wanted func(T) bool) []T {
	var items []T
	for _, item := range t {
		if wanted(item) {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b T) int {
		return cmp.Or(strings.Compare(a.Base().Name, b.Base().Name), strings.Compare(a.Base().ID, b.Base().ID))
	})
	return items
}

// only returns a table of the wanted entities.
func (t Table[T]) only(wanted func(T) bool) (found Table[T]) {
	for _, item := range t {
		if wanted(item) {
			found.Add(item)
		}
	}
	return found
}

func (t Table[T]) All() []T { return t.Where(func(T) bool { return true }) }

func (t Table[T]) Named(name string) T {
	return ByName(t.Where(func(item T) bool { return item.Base().Name == name }), name)
}

// Find returns the entity with that id, or else one with that name.
func (t Table[T]) Find(idOrName string) T {
	if item, ok := t[idOrName]; ok {
		return item
	}
	return t.Named(idOrName)
}

// Referenced returns the entity that a request body names by id or by name.
func (t Table[T]) Referenced(ref *wire.Element) (T, error) {
	var none T
	id, name := ref.Get("@id"), ref.Get("name")
	found := t[id]
	if id == "" {
		found = t.Named(name)
	}
	return found, fault.When(found == none, fault.EntityNotFound(cmp.Or(id, name)))
}
