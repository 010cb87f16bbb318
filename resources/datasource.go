package resources

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// DataSource reads something that Terraform does not manage.
type DataSource[M any] struct {
	Name, Noun string
	Schema     schema.Of[M]
	// Validate checks what single attributes cannot. Any value may be unknown. Optional.
	Validate func(config M, d *schema.Diagnostics)
	// Read returns the result. Its arguments are put back as the user wrote them.
	Read func(ctx context.Context, engine *Engine, config M) (M, error)
}

// Source is a DataSource as the protocol server sees it.
type Source interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	ReadData(ctx context.Context, engine *Engine, config schema.Data, d *schema.Diagnostics) schema.Data
}

// TypeName implements Source.
func (s *DataSource[M]) TypeName() string { return s.Name }

// Object implements Source.
func (s *DataSource[M]) Object() *schema.Object { return s.Schema.Object }

// ValidateConfig implements Source.
func (s *DataSource[M]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	validate(s.Schema, s.Validate, config, d)
}

// ReadData implements Source.
func (s *DataSource[M]) ReadData(ctx context.Context, engine *Engine, config schema.Data, d *schema.Diagnostics) schema.Data {
	if s.ValidateConfig(config, d); d.HasError() {
		return schema.Data{}
	}
	var result M
	arguments, err := s.Schema.Load(config), errNotConnected
	if engine.IsConnected() {
		result, err = s.Read(ctx, engine, arguments)
	}
	if err != nil {
		report(d, reading, s.Noun, "", err)
		return schema.Data{}
	}
	found := s.Schema.Store(s.Schema.Overlay(result, arguments))
	return s.Schema.Settle(s.Schema.Respell(found, config), schema.Data{})
}

// Key is how a data source names the one object that it reads. Models embed it.
type Key struct{ ID, Name schema.String }

// Attributes declares id and name.
func (k *Key) Attributes(noun string) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&k.ID, "id", "The "+noun+"'s id. Give this or `name`.", schema.Inherited, schema.UUID),
		schema.Attr(&k.Name, "name", "The "+noun+"'s exact name.", schema.Inherited, schema.MaxLength(maxImportID)),
	}
}

// Validate wants exactly one of id and name.
func (k Key) Validate(d *schema.Diagnostics) {
	if k.ID.IsNull() && k.Name.IsNull() || k.ID.IsKnown() && k.Name.IsKnown() {
		d.Errorf(schema.At("name"), "Give either name or id", "Exactly one of name and id must be set.")
	}
}

// Lookup returns the lookup for the key. cure says how to choose among several.
func (k Key) Lookup(noun, cure string) Lookup {
	return Lookup{Noun: noun, ID: k.ID.Get(), Name: k.Name.Get(), Cure: cure}
}

// KeyOf returns the key of an object that was found.
func KeyOf(id, name string) Key { return Key{schema.Known(id), schema.Known(name)} }

// ByKey returns the objects that a key could mean, for a collection too large to list whole.
func ByKey[T any](ctx context.Context, key Key, byID func(context.Context, string) (*T, error), byName func(context.Context, string) ([]T, error)) ([]T, error) {
	if !key.ID.IsKnown() {
		return byName(ctx, key.Name.Get())
	}
	object, err := byID(ctx, key.ID.Get())
	if errors.Is(err, client.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []T{*object}, nil
}
