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

// Identical reports whether two values agree to the letter, and in the order of their elements.
func (d Data) Identical(other Data) bool {
	return d.presence == other.presence && d.scalar == other.scalar &&
		slices.Equal(d.keys, other.keys) && slices.EqualFunc(d.items, other.items, Data.Identical)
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

// same reports whether two values of the attribute mean the same to the engine.
// An unknown value is the same as no other.
func (a *Attribute) same(x, y Data) bool {
	if a.shape == singleShape {
		return a.sameElement(x, y)
	}
	if !x.isKnown() || !y.isKnown() {
		return x.IsNull() && y.IsNull()
	}
	if a.shape == setShape {
		return a.covers(x, y) && a.covers(y, x)
	}
	return slices.Equal(x.keys, y.keys) && slices.EqualFunc(x.items, y.items, a.sameElement)
}

func (a *Attribute) covers(set, subset Data) bool {
	for _, wanted := range subset.items {
		if !slices.ContainsFunc(set.items, func(item Data) bool { return a.sameElement(item, wanted) }) {
			return false
		}
	}
	return true
}

func (a *Attribute) sameElement(x, y Data) bool {
	switch {
	case !x.isKnown() || !y.isKnown():
		return x.IsNull() && y.IsNull()
	case a.nested != nil:
		return a.nested.Same(x, y)
	default:
		return x.scalar == y.scalar || a.canonicalScalar(x.scalar) == a.canonicalScalar(y.scalar) ||
			a.equivalent != nil && a.equivalent(x.scalar.(string), y.scalar.(string))
	}
}

// alike is same, but for taking null, "" and an empty collection as one, as the engine does.
func (a *Attribute) alike(x, y Data) bool { return a.same(x, y) || x.isEmpty() && y.isEmpty() }

// Same reports whether two objects mean the same. One with an unknown part equals no other.
func (o *Object) Same(x, y Data) bool {
	if !x.isKnown() || !y.isKnown() {
		return x.IsNull() && y.IsNull()
	}
	for i, a := range o.attributes {
		if !a.same(x.items[i], y.items[i]) {
			return false
		}
	}
	return true
}

func (a *Attribute) canonicalScalar(value any) any {
	if a.canonical == nil {
		return value
	}
	return a.canonical(value.(string))
}
