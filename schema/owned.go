package schema

import "slices"

// Owned lists the paths of the settings that an apply has made. Only those are
// undone when their line is removed. It is kept in private state.
type Owned []string

// Has reports whether an apply set the attribute.
func (o Owned) Has(at Location) bool { return slices.Contains(o, At(at).String()) }

// Own returns what is owned after an apply that went from prior towards planned and reached result.
func (o *Object) Own(owned Owned, prior, planned, result Data) Owned {
	intended, made := o.settings(planned, prior), o.settings(result, prior)
	return slices.DeleteFunc(o.Settings(result), func(path string) bool {
		return !slices.Contains(owned, path) && (!slices.Contains(intended, path) || !slices.Contains(made, path))
	})
}

// Settings lists all that a state would own if applies had made the whole of it.
func (o *Object) Settings(state Data) Owned { return o.settings(state, Data{}) }

// settings lists the removable settings and keyed blocks that value has and before had not.
func (o *Object) settings(value, before Data) Owned {
	var paths Owned
	o.zip(nil, value, before, func(at place, value, before Data) (Data, bool) {
		removable := at.Unset == Optional || at.Unset == Unmanaged || at.Unset == defaulted
		isNew := before.IsNull() || at.nested == nil && !at.same(value, before)
		if removable && at.Change != StateOnly && !at.isBlockSet() && value.isKnown() && isNew {
			paths = append(paths, at.path().String())
		}
		for i := range value.items {
			if at.keyedBy != nil && at.counterpart(value, i, before).IsNull() {
				paths = append(paths, at.elementPath(at.path(), value, i).String())
			}
		}
		return value, at.Change != StateOnly
	})
	return paths
}

// AtDefault lists the settings of a found object that hold their default. A
// silent manifest keeps them there, as if an apply had set them.
func (o *Object) AtDefault(state Data) Owned {
	var paths Owned
	o.zip(nil, state, Data{}, func(at place, value, _ Data) (Data, bool) {
		if at.Unset == defaulted && at.Change != StateOnly && at.same(value, at.fallback) {
			paths = append(paths, at.path().String())
		}
		return value, true
	})
	return paths
}
