package schema

import (
	"maps"
	"reflect"
	"slices"
)

// List is an ordered collection. Its elements can be unknown one by one.
type List[T any] struct{ Value[[]Value[T]] }

// Set is an unordered collection. Its elements can be unknown one by one.
type Set[T any] struct{ List[T] }

// Map is a collection keyed by strings. Its elements can be unknown one by one.
type Map[T any] struct{ Value[map[string]Value[T]] }

// ListOf returns a known list, empty for nil.
func ListOf[T any](items []T) List[T] {
	values := make([]Value[T], len(items))
	for i, item := range items {
		values[i] = Known(item)
	}
	return List[T]{Known(values)}
}

// SetOf returns a known set, empty for nil.
func SetOf[T any](items []T) Set[T] { return Set[T]{ListOf(items)} }

// MapOf returns a known map, empty for nil.
func MapOf[T any](items map[string]T) Map[T] {
	values := make(map[string]Value[T], len(items))
	for key, item := range items {
		values[key] = Known(item)
	}
	return Map[T]{Known(values)}
}

// Items returns the known elements.
func (l List[T]) Items() []T {
	var items []T
	for _, item := range l.value {
		if item.IsKnown() {
			items = append(items, item.value)
		}
	}
	return items
}

// HasUnknown reports whether the collection, or one of its elements as a whole, is unknown.
func (l List[T]) HasUnknown() bool {
	return l.IsUnknown() || slices.ContainsFunc(l.value, Value[T].IsUnknown)
}

// Items returns the known elements, in a new map.
func (m Map[T]) Items() map[string]T {
	items := make(map[string]T, len(m.value))
	for key, item := range m.value {
		if item.IsKnown() {
			items[key] = item.value
		}
	}
	return items
}

// Keys returns all keys, sorted.
func (m Map[T]) Keys() []string { return slices.Sorted(maps.Keys(m.value)) }

// With returns a copy of the map in which key holds item.
func (m Map[T]) With(key string, item T) Map[T] {
	values := map[string]Value[T]{}
	maps.Copy(values, m.value)
	values[key] = Known(item)
	return Map[T]{Known(values)}
}

// Without returns a copy of the map that lacks key.
func (m Map[T]) Without(key string) Map[T] {
	values := maps.Clone(m.value)
	delete(values, key)
	return Map[T]{Known(values)}
}

func (l *List[T]) describe(a *Attribute) {
	l.attribute, a.element, a.shape = a, reflect.TypeFor[T](), listShape
}
func (s *Set[T]) describe(a *Attribute) {
	s.attribute, a.element, a.shape = a, reflect.TypeFor[T](), setShape
}
func (m *Map[T]) describe(a *Attribute) {
	m.attribute, a.element, a.shape = a, reflect.TypeFor[T](), mapShape
}

func (l *List[T]) load(a *Attribute, data Data) {
	l.presence, l.value = data.presence, make([]Value[T], len(data.items))
	for i, item := range data.items {
		l.value[i].load(a, item)
	}
}

func (l *List[T]) store(a *Attribute) Data {
	data := Data{presence: l.presence}
	for i := range l.value {
		data.items = append(data.items, l.value[i].store(a))
	}
	return data
}

func (m *Map[T]) load(a *Attribute, data Data) {
	if m.presence, m.value = data.presence, nil; !data.isKnown() {
		return
	}
	m.value = make(map[string]Value[T], len(data.items))
	for i, key := range data.keys {
		var item Value[T]
		item.load(a, data.items[i])
		m.value[key] = item
	}
}

func (m *Map[T]) store(a *Attribute) Data {
	if len(m.value) == 0 {
		return Data{presence: m.presence}
	}
	data := Data{presence: m.presence, keys: m.Keys()}
	for _, key := range data.keys {
		item := m.value[key]
		data.items = append(data.items, item.store(a))
	}
	return data
}
