package schema

import (
	"fmt"
	"slices"
)

// maxQuoted is the longest value that a message repeats.
const maxQuoted = 100

// Validate checks the known parts of a configuration against their declarations.
// That includes what core does not look at inside nested attributes.
func (o *Object) Validate(config Data, d *Diagnostics) {
	o.zip(nil, config, Data{}, func(at place, value, _ Data) (Data, bool) {
		switch {
		case value.IsNull() && at.Unset == Required:
			d.Errorf(at.path(), "Missing required argument", "%s is required.", at.path())
		case value.IsNull():
		case at.Unset == Computed:
			d.Errorf(at.path(), "Read-only attribute", "%s is reported by the provider and cannot be set. Remove it.", at.path())
			return value, false
		case at.shape == singleShape:
			at.validateElement(at.path(), value, d)
		default:
			at.validateCollection(value, d)
		}
		return value, true
	})
}

func (at place) validateCollection(collection Data, d *Diagnostics) {
	seen := map[string]bool{}
	for i, item := range collection.items {
		path := at.elementPath(at.path(), collection, i)
		if item.IsNull() {
			d.Errorf(path, "Null element", "%s holds a null. Leave the element out instead.", path)
		}
		at.validateElement(path, item, d)
		key := at.keyOf(item)
		if key != "" && seen[key] {
			d.Errorf(path, "Duplicate "+at.Name, "More than one %s names %q. Merge them into one.", at.Name, key)
		}
		seen[key] = true
	}
}

func (a *Attribute) validateElement(path Path, value Data, d *Diagnostics) {
	err := a.check(value)
	if err == nil {
		return
	}
	if shown := fmt.Sprintf("%#v", value.scalar); !a.sensitive && !a.unquoted && len(shown) <= maxQuoted {
		d.Errorf(path, "Invalid value for "+a.Name, "%s is %s, but %v.", path, shown, err)
	} else {
		d.Errorf(path, "Invalid value for "+a.Name, "%s %v.", path, err)
	}
}

func (a *Attribute) check(value Data) error {
	if !value.isKnown() {
		return nil
	}
	for _, check := range a.checks {
		if err := check(value.scalar); err != nil {
			return err
		}
	}
	return nil
}

// isValid checks a scalar, or each of a collection of them.
func (a *Attribute) isValid(value Data) bool {
	if a.shape == singleShape {
		return a.check(value) == nil
	}
	return !slices.ContainsFunc(value.items, func(item Data) bool { return a.check(item) != nil })
}

// WithoutInvalid drops from a state that another provider wrote the values that no
// manifest of ours could hold, and the "" that it may have stored for an unset one.
func (o *Object) WithoutInvalid(state Data) Data {
	return o.zip(nil, state, Data{}, func(at place, value, _ Data) (Data, bool) {
		if !at.isValid(value) || at.Unset == Optional && value.scalar == "" {
			return Data{}, false
		}
		return value, true
	})
}
