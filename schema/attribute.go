package schema

import (
	"cmp"
	"fmt"
	"reflect"
)

// Attribute is the one declaration of a setting or a read-only value.
type Attribute struct {
	Name   string
	Unset  Unset
	Change Change

	doc       string
	described Change
	shape     shape
	element   reflect.Type
	nested    *Object
	keyedBy   Fields
	block     bool
	sensitive bool
	writeOnly bool
	unquoted  bool
	fallback  Data
	cleared   Data
	checks    []func(any) error
	canonical func(string) string
	// sameText is for spellings that mean the same, but go to the engine as written.
	sameText func(x, y string) bool

	field slot  // in the blank model that the declaration was made on
	index []int // of that field in any model
}

type shape uint8

const (
	singleShape shape = iota
	listShape
	setShape
	mapShape
)

// Attr declares the attribute that field holds, as in Attr(&m.Name, "name", "The name.", Required).
// Without options it is Optional and changes InPlace.
func Attr(field slot, name, doc string, options ...Option) *Attribute {
	a := &Attribute{Name: name, doc: doc, field: field}
	field.describe(a)
	for _, option := range options {
		option.apply(a)
	}
	return a
}

// Option is a part of a declaration. The declaration of a nested object is one too.
type Option interface{ apply(*Attribute) }

type option func(*Attribute)

func (o option) apply(a *Attribute) { o(a) }

// Unset says what it means when the manifest leaves an attribute out.
type Unset uint8

const (
	// Optional is null when left out, and a refresh does not fill it.
	Optional Unset = iota
	// Required cannot be left out.
	Required
	// Unmanaged is null when left out. Removing its line undoes what an apply had
	// set, but keeps what an import, a move or an upgrade found.
	Unmanaged
	// Inherited is chosen by the engine at creation and left alone afterwards.
	Inherited
	// Empty is a collection that has no elements when left out.
	Empty
	// Computed is read-only.
	Computed
	defaulted
)

func (u Unset) apply(a *Attribute) { a.Unset = u }

// Change says how a new value is applied, in the sentence that ends the attribute's description.
// A resource may define its own, for the ways in which its attributes change in place.
type Change string

const (
	// InPlace changes the existing object.
	InPlace Change = ""
	// Replace needs a new object.
	Replace Change = "A change **replaces the resource**."
	// StateOnly is read by the provider alone, and is not stored in the engine.
	StateOnly Change = "A change updates only the Terraform state."
)

func (c Change) apply(a *Attribute) { a.Change = c }

// Described ends the description with another sentence, where that of the attribute's Change would mislead. It changes nothing else.
func Described(sentence Change) Option {
	return option(func(a *Attribute) { a.described = sentence })
}

// DescribedChange returns the sentence that ends the description, or InPlace if the attribute declares none.
func (a *Attribute) DescribedChange() Change { return cmp.Or(a.described, a.Change) }

type primitive interface {
	string | int64 | float64 | bool
}

// Default is the value when the attribute is left out. It does not overrule what
// an import found, and for an attribute that replaces it holds at creation only.
func Default[T primitive](value T) Option {
	return option(func(a *Attribute) {
		a.mustHold(reflect.TypeFor[T]())
		a.Unset, a.fallback = defaulted, scalar(value)
	})
}

// ClearsTo is what the engine is given when the attribute's line is removed, instead of the zero value.
func ClearsTo[T primitive](value T) Option {
	return option(func(a *Attribute) {
		a.mustHold(reflect.TypeFor[T]())
		a.cleared = scalar(value)
	})
}

// Check validates each known scalar. Its error completes "NAME ...", as in "must be positive".
func Check[T primitive](check func(T) error) Option {
	return option(func(a *Attribute) {
		a.mustHold(reflect.TypeFor[T]())
		a.checks = append(a.checks, func(value any) error { return check(value.(T)) })
	})
}

// Canonical maps spellings that mean the same to one. Resources see only that one; state keeps the user's.
func Canonical(canonical func(string) string) Option {
	return option(func(a *Attribute) {
		a.mustHold(reflect.TypeFor[string]())
		a.canonical = canonical
	})
}

// KeyedBy identifies an element of a set of objects by the first of these attributes that it has.
func KeyedBy(keys ...Field) Option {
	return option(func(a *Attribute) { a.keyedBy = FieldsOf(keys...) })
}

// All combines options.
func All(options ...Option) Option {
	return option(func(a *Attribute) {
		for _, o := range options {
			o.apply(a)
		}
	})
}

var (
	// Block writes a nested object, or a set of them, in block syntax.
	Block Option = option(func(a *Attribute) { a.block = true })
	// Sensitive hides the value in plans and messages. States record it, so a released resource that gains such an attribute
	// plans an empty update under -refresh=false.
	Sensitive Option = option(func(a *Attribute) { a.sensitive = true })
	// Unquoted keeps the value out of messages, since a wrong one may hold a secret.
	Unquoted Option = option(func(a *Attribute) { a.unquoted = true })
	// WriteOnly keeps the value out of plans and state. It is only in the configuration.
	WriteOnly Option = option(func(a *Attribute) { a.unquoted, a.writeOnly = true, true })
)

func (a *Attribute) mustHold(t reflect.Type) {
	if a.element != t {
		panic("schema: " + a.Name + " holds " + a.element.String() + ", not " + t.String())
	}
}

// Nested returns the declaration of the attribute's objects, or nil if it holds scalars.
func (a *Attribute) Nested() *Object { return a.nested }

// DefaultText returns the attribute's Default as text, if it has one.
func (a *Attribute) DefaultText() (string, bool) {
	return fmt.Sprint(a.fallback.scalar), a.Unset == defaulted
}

// IsMap reports whether the attribute is keyed by strings.
func (a *Attribute) IsMap() bool { return a.shape == mapShape }

func (a *Attribute) isBlockSet() bool { return a.block && a.shape == setShape }

func (a *Attribute) clearedValue() Data {
	switch {
	case a.cleared.isKnown():
		return a.cleared
	case a.shape != singleShape:
		return Data{presence: known}
	case a.nested != nil:
		return Data{}
	default:
		return scalar(reflect.Zero(a.element).Interface())
	}
}
