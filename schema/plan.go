package schema

import "slices"

// Plan returns the planned state for a configuration. It depends on its
// arguments alone. prior is null for a new object.
func (o *Object) Plan(config, prior Data, owned Owned) Data {
	return o.zip(nil, config, prior, func(at place, config, prior Data) (Data, bool) {
		switch {
		case at.writeOnly:
			return Data{}, false
		case config.IsNull():
			return at.whenUnset(prior, owned), false
		case at.nested == nil && at.same(config, prior):
			return prior, false
		default:
			return config, true
		}
	})
}

func (at place) whenUnset(prior Data, owned Owned) Data {
	switch at.Unset {
	case Inherited, Computed:
		if at.fresh {
			return Data{presence: unknown}
		}
		return prior
	case Unmanaged:
		if prior.IsNull() || owned.Has(at.path()) {
			return Data{}
		}
		return prior
	case defaulted:
		resets := at.fresh || at.Change == StateOnly || at.Change != Replace && owned.Has(at.path())
		if resets && !at.same(prior, at.fallback) {
			return at.fallback
		}
		return prior
	case Empty:
		return Data{presence: known}
	default:
		return Data{}
	}
}

// Replacing returns the attributes whose planned value needs a new object. A value
// that the prior state lacks is no reason to replace, unless null is a setting of its own.
func (o *Object) Replacing(prior, planned Data) (replacing Fields) {
	for i, a := range o.attributes {
		before, after := prior.attribute(i), planned.attribute(i)
		if a.Change == Replace && !a.same(before, after) && (!before.IsNull() || a.Unset == Optional) {
			replacing = append(replacing, a)
		}
	}
	return replacing
}

// Respell returns value, spelled as in original wherever the two mean the same.
func (o *Object) Respell(value, original Data) Data {
	return o.zip(nil, value, original, func(at place, value, original Data) (Data, bool) {
		if at.same(value, original) || at.nested == nil && at.sameSoFar(value, original) {
			return original, false
		}
		return value, true
	})
}

// Settle returns planned with each unknown replaced by what was observed, or by null.
func (o *Object) Settle(planned, observed Data) Data {
	return o.zip(nil, planned, observed, func(at place, planned, observed Data) (Data, bool) {
		if planned.presence == unknown {
			return observed.withoutUnknown(), false
		}
		if at.shape == mapShape && at.nested == nil && planned.HasUnknown() {
			planned.items = slices.Clone(planned.items)
			for i, item := range planned.items {
				if item.presence == unknown {
					planned.items[i] = at.counterpart(planned, i, observed).withoutUnknown()
				}
			}
		}
		return planned, true
	})
}

func (d Data) withoutUnknown() Data {
	switch {
	case d.presence == unknown:
		return Data{}
	case !d.HasUnknown():
		return d
	}
	items := make([]Data, len(d.items))
	for i, item := range d.items {
		items[i] = item.withoutUnknown()
	}
	return Data{presence: known, keys: d.keys, items: items}
}
