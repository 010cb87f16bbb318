package lookup

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// Key is how a data source names the one object that it reads. Models embed it.
type Key struct{ ID, Name schema.String }

// Attributes declares id and name.
func (k *Key) Attributes(noun string) schema.Fields {
	return schema.Fields{
		schema.Attr(&k.ID, "id", "The "+noun+"'s id. Give this or `name`.", schema.Inherited, schema.UUID),
		schema.Attr(&k.Name, "name", "The "+noun+"'s exact name.", schema.Inherited, schema.MaxLength(MaxID)),
	}
}

var attr = schema.Declare("", func(k *Key) schema.Fields { return k.Attributes("") }).Fields

// Validate wants exactly one of id and name.
func (k Key) Validate(d *schema.Diagnostics) {
	if k.ID.IsNull() && k.Name.IsNull() || k.ID.IsKnown() && k.Name.IsKnown() {
		d.Errorf(attr.Name, "Give either name or id", "Exactly one of name and id must be set.")
	}
}

// Query returns the query for the key. cure says how to choose among several.
func (k Key) Query(noun, cure string) Query {
	return Query{Noun: noun, ID: k.ID.Get(), Name: k.Name.Get(), Cure: cure}
}

// KeyOf returns the key of an object that was found.
func KeyOf(id, name string) Key { return Key{schema.Known(id), schema.Known(name)} }

// ByKey returns the objects that a key could mean, for a collection too large to list whole.
func ByKey[T any](
	ctx context.Context, key Key, byID func(context.Context, string) (*T, error), byName func(context.Context, string) ([]T, error),
) ([]T, error) {
	if !key.ID.IsKnown() {
		return byName(ctx, key.Name.Get())
	}
	object, err := byID(ctx, key.ID.Get())
	if err != nil {
		return nil, client.UnlessGone(err)
	}
	return []T{*object}, nil
}
