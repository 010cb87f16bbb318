package lookup

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/schema"
)

// keyed is a model that embeds Key.
type keyed interface{ ownKey() Key }

func (k Key) ownKey() Key { return k }

// Found is the result of a plural data source. Its model embeds this beside its filter.
type Found[T keyed] struct {
	IDs     schema.List[string]
	Objects schema.List[T]
}

// Results declares ids, and the list called name. Each element has an id, a name and what facts declares.
func (f *Found[T]) Results(name, order string, facts func(*T) (*Key, schema.Fields)) schema.Fields {
	element := schema.Declare("", func(object *T) schema.Fields {
		key, attributes := facts(object)
		return append(attributes,
			schema.Attr(&key.ID, "id", "The id.", schema.Computed),
			schema.Attr(&key.Name, "name", "The name.", schema.Computed))
	})
	return schema.Fields{
		schema.Attr(&f.Objects, name, "All that match, in order of "+order+". It may be empty.", element, schema.Computed),
		schema.Attr(&f.IDs, "ids", "Their ids, in the same order.", schema.Computed),
	}
}

// FoundOf describes objects and sorts them by name, then by what else orders them, and then by id.
func FoundOf[O any, T keyed](objects []O, describe func(O) T, orders ...func(a, b T) int) Found[T] {
	described := make([]T, len(objects))
	for i, object := range objects {
		described[i] = describe(object)
	}
	slices.SortFunc(described, func(a, b T) int {
		order := cmp.Compare(a.ownKey().Name.Get(), b.ownKey().Name.Get())
		for _, next := range orders {
			order = cmp.Or(order, next(a, b))
		}
		return cmp.Or(order, cmp.Compare(a.ownKey().ID.Get(), b.ownKey().ID.Get()))
	})
	ids := make([]string, len(described))
	for i, object := range described {
		ids[i] = object.ownKey().ID.Get()
	}
	return Found[T]{schema.ListOf(ids), schema.ListOf(described)}
}

// Passes applies a filter on an exact value. An unset one lets all pass.
func Passes[T comparable](filter schema.Value[T], value T) bool { return filter.Or(value) == value }
