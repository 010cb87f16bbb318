package mapping

import (
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Paths gives the paths of the fields that a *client.InvalidError may name. Any other is an attribute of the resource itself.
type Paths map[string]schema.Path

func (p Paths) path(field string) schema.Path {
	if path, nested := p[field]; nested {
		return path
	}
	return schema.At(&schema.Attribute{Name: field})
}

// Blame makes an invalid value's error point at its attribute, and returns any other as it is.
func (p Paths) Blame(err error) error {
	if invalid, ok := errors.AsType[*client.InvalidError](err); ok {
		return lifecycle.Blame(p.path(invalid.Field), err)
	}
	return err
}

// Refuse reports an invalid value's error, and returns any other.
func (p Paths) Refuse(d *schema.Diagnostics, err error) error {
	invalid, ok := errors.AsType[*client.InvalidError](err)
	if !ok {
		return err
	}
	d.Errorf(p.path(invalid.Field), "Invalid value for "+invalid.Field, "%s", lifecycle.Sentence(invalid))
	return nil
}
