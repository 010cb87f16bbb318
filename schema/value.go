package schema

import "reflect"

type presence uint8

const (
	null presence = iota
	unknown
	known
)

// Value is a scalar or a nested object that is null, unknown or known. The zero Value is null.
type Value[T any] struct {
	presence presence
	value    T
	// attribute is set only in Of.Fields.
	attribute *Attribute
}

// The scalar types.
type (
	String = Value[string]
	Int    = Value[int64]
	Float  = Value[float64]
	Bool   = Value[bool]
)

// Known returns a known value.
func Known[T any](value T) Value[T] { return Value[T]{presence: known, value: value} }

// Unknown returns a value that is not known yet or, in a refresh, cannot be read.
func Unknown[T any]() Value[T] { return Value[T]{presence: unknown} }

// FromPtr returns *value, or null for nil.
func FromPtr[T any](value *T) Value[T] {
	if value == nil {
		return Value[T]{}
	}
	return Known(*value)
}

// NonZero returns value, or null for the zero value.
func NonZero[T comparable](value T) Value[T] {
	var zero T
	if value == zero {
		return Value[T]{}
	}
	return Known(value)
}

// IsNull reports whether the value is unset.
func (v Value[T]) IsNull() bool { return v.presence == null }

// IsUnknown reports whether the value is not known yet.
func (v Value[T]) IsUnknown() bool { return v.presence == unknown }

// IsKnown reports whether the value is neither null nor unknown.
func (v Value[T]) IsKnown() bool { return v.presence == known }

// Get returns the value, or the zero value unless it is known.
func (v Value[T]) Get() T { return v.value }

// Or returns the value, or fallback unless it is known.
func (v Value[T]) Or(fallback T) T {
	if v.IsKnown() {
		return v.value
	}
	return fallback
}

// Ptr returns a pointer to a copy of the value, or nil unless it is known.
func (v Value[T]) Ptr() *T {
	if v.IsKnown() {
		return &v.value
	}
	return nil
}

// SetUnknown makes the value unknown.
func (v *Value[T]) SetUnknown() { *v = Unknown[T]() }

// slot is a pointer to a field of a model: a *Value, *Set, *List or *Map.
type slot interface {
	describe(*Attribute)
	load(*Attribute, Data)
	store(*Attribute) Data
	IsNull() bool
	IsKnown() bool
	// plainlyEquals holds for two nulls and for equal scalars. Other values may be the same too.
	plainlyEquals(slot) bool
}

func (v *Value[T]) plainlyEquals(other slot) bool {
	switch mine := any(v).(type) {
	case *String:
		return equalScalars(mine, other)
	case *Int:
		return equalScalars(mine, other)
	case *Bool:
		return equalScalars(mine, other)
	default:
		return v.IsNull() && other.IsNull()
	}
}

func equalScalars[T comparable](x *Value[T], other slot) bool {
	y := other.(*Value[T])
	return x.presence == y.presence && x.presence != unknown && x.value == y.value
}

func (v *Value[T]) describe(a *Attribute) { v.attribute, a.element = a, reflect.TypeFor[T]() }

func (v *Value[T]) load(a *Attribute, data Data) {
	*v = Value[T]{presence: data.presence}
	switch {
	case !data.isKnown():
	case a.nested != nil:
		a.nested.load(reflect.ValueOf(&v.value).Elem(), data)
	default:
		v.value = a.canonicalScalar(data.scalar).(T)
	}
}

func (v *Value[T]) store(a *Attribute) Data {
	switch {
	case !v.IsKnown():
		return Data{presence: v.presence}
	case a.nested != nil:
		return a.nested.store(reflect.ValueOf(&v.value).Elem())
	default:
		return scalar(v.value)
	}
}
