package schema

import "reflect"

// Changed names the attributes whose value in to is unknown or not the same as in from.
func (o Of[M]) Changed(from, to M) []string {
	return o.where(from, to, func(a *Attribute, from, to Data) bool { return !a.same(from, to) })
}

// Unmet names the attributes that want has a value for, and have is known to lack.
func (o Of[M]) Unmet(want, have M) []string {
	return o.where(want, have, func(a *Attribute, want, have Data) bool { return a.unmet(want, have) })
}

// unmet looks into nested objects, since what want leaves open there is met too.
func (a *Attribute) unmet(want, have Data) bool {
	if !want.isKnown() || have.presence == unknown || a.Change == StateOnly || a.Unset == Computed {
		return false
	}
	if a.nested == nil || !have.isKnown() {
		return !a.alike(want, have)
	}
	unmet := a.shape != singleShape && len(want.items) != len(have.items)
	a.zipElements(nil, want, have, func(at place, want, have Data) (Data, bool) {
		unmet = unmet || at.fresh || at.unmet(want, have)
		return want, false
	})
	return unmet
}

// Set names the attributes that are not null in model.
func (o Of[M]) Set(model M) []string {
	var blank M
	return o.Changed(blank, model)
}

func (o Of[M]) where(x, y M, holds func(a *Attribute, x, y Data) bool) []string {
	var names []string
	first, second := o.Store(x), o.Store(y)
	for i, a := range o.attributes {
		if holds(a, first.items[i], second.items[i]) {
			names = append(names, a.Name)
		}
	}
	return names
}

// Copy sets the named attributes of to to their values in from.
func (o Of[M]) Copy(to *M, from M, names ...string) {
	target, source := reflect.ValueOf(to).Elem(), reflect.ValueOf(from)
	for _, name := range names {
		index := o.attributes[o.position(name)].index
		target.FieldByIndex(index).Set(source.FieldByIndex(index))
	}
}

// Pick returns a model that has only the named attributes of from.
func (o Of[M]) Pick(from M, names ...string) M {
	var picked M
	o.Copy(&picked, from, names...)
	return picked
}

// Overlay returns base with every attribute that top has a value for.
func (o Of[M]) Overlay(base, top M) M {
	o.Copy(&base, top, o.where(top, top, func(a *Attribute, value, _ Data) bool {
		return value.isKnown() && (!a.isBlockSet() || !value.isEmpty())
	})...)
	return base
}

// Target is what the engine should hold after a change: planned, with the
// cleared value in each attribute whose line was removed.
func (o Of[M]) Target(prior, planned M) M {
	model := reflect.ValueOf(&planned).Elem()
	for _, name := range o.where(prior, planned, func(_ *Attribute, prior, planned Data) bool {
		return prior.isKnown() && planned.IsNull()
	}) {
		a := o.attributes[o.position(name)]
		a.in(model).load(a, a.clearedValue())
	}
	return planned
}

// Delta is Target with only the attributes that change.
func (o Of[M]) Delta(prior, planned M) M {
	return o.Pick(o.Target(prior, planned), o.Changed(prior, planned)...)
}
