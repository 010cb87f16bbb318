package schema

import "slices"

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
			a.sameText != nil && a.sameText(x.scalar.(string), y.scalar.(string))
	}
}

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

// sameOrEmpty is same, but for taking null, "" and an empty collection as one, as the engine does.
func (a *Attribute) sameOrEmpty(x, y Data) bool { return a.same(x, y) || x.isEmpty() && y.isEmpty() }

func (a *Attribute) canonicalScalar(value any) any {
	if a.canonical == nil {
		return value
	}
	return a.canonical(value.(string))
}

// sameSoFar is same, but for taking one unknown value for another.
func (a *Attribute) sameSoFar(x, y Data) bool {
	if a.shape == singleShape {
		return a.sameElementSoFar(x, y)
	}
	return a.same(x, y) ||
		x.presence == y.presence && slices.Equal(x.keys, y.keys) && slices.EqualFunc(x.items, y.items, a.sameElementSoFar)
}

func (a *Attribute) sameElementSoFar(x, y Data) bool {
	if !x.isKnown() || !y.isKnown() || a.nested == nil {
		return x.presence == y.presence && (!x.isKnown() || a.sameElement(x, y))
	}
	for i, child := range a.nested.attributes {
		if !child.sameSoFar(x.items[i], y.items[i]) {
			return false
		}
	}
	return true
}
