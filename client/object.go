package client

import (
	"errors"
	"reflect"
	"slices"
)

// Ref points at another object.
type Ref struct {
	ID string `xml:"id,attr,omitempty"`
}

// RefID returns the id, or "" for a link that is not set.
func (r *Ref) RefID() string {
	if r == nil {
		return ""
	}
	return r.ID
}

// Collection is the XML list of some kind of object.
type Collection[T any] struct {
	Items []T `xml:",any"`
}

// All returns the items, or none for a list that was not read.
func (l *Collection[T]) All() []T {
	if l == nil {
		return nil
	}
	return l.Items
}

// Properties are replaced as a whole.
type Properties struct {
	Items []Property `xml:"custom_property"`
}

// Property is a custom property.
type Property struct {
	Name  string `xml:"name"`
	Value string `xml:"value"`
}

// Value returns what a field holds, or the zero value if the engine left it out.
func Value[T any](field *T) T {
	if field == nil {
		return *new(T)
	}
	return *field
}

// First picks from the result of a listing, or gives ErrNotFound.
func First[T any](objects []T, err error, wanted func(T) bool) (*T, error) {
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(objects, wanted); i >= 0 {
		return &objects[i], nil
	}
	return nil, ErrNotFound
}

// Exists interprets the error of a read.
func Exists(err error) (bool, error) {
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// UnlessGone returns err, or nil if it only says that the object is not there.
func UnlessGone(err error) error {
	_, err = Exists(err)
	return err
}

// Shows reports whether have holds every field that the request want sets.
func Shows[T any](have, want *T) bool { return holds(reflect.ValueOf(*have), reflect.ValueOf(*want)) }

func holds(have, want reflect.Value) bool {
	if want.IsZero() {
		return true
	}
	switch want.Kind() {
	case reflect.Pointer:
		if want.Elem().IsZero() { // the form that clears a field
			return have.IsNil() || have.Elem().IsZero()
		}
		return !have.IsNil() && holds(have.Elem(), want.Elem())
	case reflect.Struct:
		for i := range want.NumField() {
			if !holds(have.Field(i), want.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		for i := range min(have.Len(), want.Len()) {
			if !holds(have.Index(i), want.Index(i)) {
				return false
			}
		}
		return have.Len() == want.Len()
	default:
		return have.Equal(want)
	}
}
