package resources

import (
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// Fields gives the paths of the fields that a *client.InvalidError may name. Any other is an attribute of the resource itself.
type Fields map[string]schema.Path

func (f Fields) path(field string) schema.Path {
	if path, nested := f[field]; nested {
		return path
	}
	return schema.At(field)
}

// Blame makes an invalid value's error point at its attribute, and returns any other as it is.
func (f Fields) Blame(err error) error {
	if invalid, ok := errors.AsType[*client.InvalidError](err); ok {
		return Blame(f.path(invalid.Field), err)
	}
	return err
}

// Refuse reports an invalid value's error, and returns any other.
func (f Fields) Refuse(d *schema.Diagnostics, err error) error {
	invalid, ok := errors.AsType[*client.InvalidError](err)
	if !ok {
		return err
	}
	d.Errorf(f.path(invalid.Field), "Invalid value for "+invalid.Field, "%s", sentence(invalid))
	return nil
}
