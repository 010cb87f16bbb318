package schema

import "slices"

// Data is an untyped value, as the user spelled it. It means something only
// beside the declaration that it came from. The zero Data is null.
type Data struct {
	presence presence
	scalar   any      // a string, int64, float64 or bool
	items    []Data   // a collection's elements, or an object's attributes in declared order
	keys     []string // a map's sorted keys, one for each item
}

func scalar(value any) Data { return Data{presence: known, scalar: value} }

// IsNull reports whether there is no value.
func (d Data) IsNull() bool { return d.presence == null }

// HasUnknown reports whether any part of the value is unknown.
func (d Data) HasUnknown() bool {
	return d.presence == unknown || slices.ContainsFunc(d.items, Data.HasUnknown)
}

// Equal reports whether two values agree to the letter, and in the order of their elements.
func (d Data) Equal(other Data) bool {
	return d.presence == other.presence && d.scalar == other.scalar &&
		slices.Equal(d.keys, other.keys) && slices.EqualFunc(d.items, other.items, Data.Equal)
}

func (d Data) isKnown() bool { return d.presence == known }

// attribute returns the i-th attribute of an object. Those of a null object are null.
func (d Data) attribute(i int) Data {
	if !d.isKnown() {
		return Data{presence: d.presence}
	}
	return d.items[i]
}

// isEmpty reports whether the value is null, "" or a collection without elements.
func (d Data) isEmpty() bool {
	return d.IsNull() || d.isKnown() && len(d.items) == 0 && (d.scalar == nil || d.scalar == "")
}
