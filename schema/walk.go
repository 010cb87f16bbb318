package schema

import "slices"

// place is an attribute met in a walk.
type place struct {
	*Attribute
	parent Path
	// fresh means that the object holding the attribute has no counterpart.
	fresh bool
}

func (p place) path() Path { return p.parent.At(p.Attribute) }

// visitor returns what takes the place of value, and whether to go on into the objects nested in that.
type visitor func(at place, value, counterpart Data) (result Data, descend bool)

// zip rebuilds value attribute by attribute, each beside its counterpart in other.
func (o *Object) zip(path Path, value, other Data, visit visitor) Data {
	if !value.isKnown() {
		return value
	}
	result := Data{presence: known, items: make([]Data, len(o.attributes))}
	for i, a := range o.attributes {
		at := place{a, path, !other.isKnown()}
		item, descend := visit(at, value.items[i], other.attribute(i))
		if descend && a.nested != nil && item.isKnown() {
			item = a.zipElements(at.path(), item, other.attribute(i), visit)
		}
		result.items[i] = item
	}
	return result
}

func (a *Attribute) zipElements(path Path, value, other Data, visit visitor) Data {
	if a.shape == singleShape {
		return a.nested.zip(path, value, other, visit)
	}
	result := Data{presence: known, keys: value.keys, items: make([]Data, len(value.items))}
	for i, item := range value.items {
		result.items[i] = a.nested.zip(a.elementPath(path, value, i), item, a.counterpart(value, i, other), visit)
	}
	return result
}

func (a *Attribute) elementPath(path Path, collection Data, i int) Path {
	if a.shape == mapShape {
		return path.Key(collection.keys[i])
	}
	return path.Member(a.keyOf(collection.items[i]))
}

// counterpart finds in other what the i-th element of collection stands for, or returns null.
func (a *Attribute) counterpart(collection Data, i int, other Data) Data {
	var found int
	switch item := collection.items[i]; {
	case a.shape == mapShape:
		found = slices.Index(other.keys, collection.keys[i])
	case a.keyOf(item) != "":
		found = slices.IndexFunc(other.items, func(candidate Data) bool { return a.keyOf(candidate) == a.keyOf(item) })
	default:
		found = slices.IndexFunc(other.items, func(candidate Data) bool { return a.sameElementSoFar(candidate, item) })
	}
	if found < 0 {
		return Data{}
	}
	return other.items[found]
}

// keyOf returns "" for an element without a known key.
func (a *Attribute) keyOf(element Data) string {
	for _, field := range a.keyedBy {
		if key := a.nested.Text(element, field.Name); key != "" {
			return key
		}
	}
	return ""
}
