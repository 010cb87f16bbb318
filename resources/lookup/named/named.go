// Package named builds the data sources that only turn a name into an id.
package named

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// Source returns a data source that only gives the id for a name, or the name for an id.
func Source[T, E any](
	typeName, noun string, describe func(T) lookup.Candidate, list func(context.Context, E) ([]T, error),
) *lifecycle.DataSource[lookup.Key, E] {
	return &lifecycle.DataSource[lookup.Key, E]{
		Name: typeName, Noun: noun, Validate: lookup.Key.Validate,
		Schema: schema.Declare("Finds one "+noun+".", func(k *lookup.Key) schema.Fields { return k.Attributes(noun) }),
		Read: func(ctx context.Context, e E, config lookup.Key) (lookup.Key, error) {
			all, err := list(ctx, e)
			found, err := lookup.Find(config.Query(noun, "Give its id."), all, err, describe)
			return lookup.KeyOf(describe(found).ID, describe(found).Name), err
		},
	}
}

// Scope is what the names of some kind are unique in.
type Scope[T any] struct {
	// Attribute is such as "cluster_id", and Noun such as "cluster".
	Attribute, Noun string
	Of              func(T) string
}

// ScopedKey is a Key, and the id of a Scope.
type ScopedKey struct {
	lookup.Key
	ScopeID schema.String
}

// ScopedSource is Source for a kind whose names can repeat in another scope.
func ScopedSource[T, E any](
	typeName, noun string, scope Scope[T], describe func(T) lookup.Candidate, list func(context.Context, E) ([]T, error),
) *lifecycle.DataSource[ScopedKey, E] {
	return &lifecycle.DataSource[ScopedKey, E]{
		Name: typeName, Noun: noun, Validate: ScopedKey.Validate,
		Schema: schema.Declare("Finds one "+noun+".", func(k *ScopedKey) schema.Fields {
			return append(k.Attributes(noun), schema.Attr(&k.ScopeID, scope.Attribute,
				"Its "+scope.Noun+". If set, narrows the lookup.", schema.Inherited, schema.UUID))
		}),
		Read: func(ctx context.Context, e E, config ScopedKey) (ScopedKey, error) {
			all, err := list(ctx, e)
			all = lookup.Where(all, func(each T) bool { return lookup.Passes(config.ScopeID, scope.Of(each)) })
			found, err := lookup.Find(config.Query(noun, "Set "+scope.Attribute+"."), all, err, describe)
			return ScopedKey{lookup.KeyOf(describe(found).ID, describe(found).Name), schema.Known(scope.Of(found))}, err
		},
	}
}
