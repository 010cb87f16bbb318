package schema

import (
	"reflect"
	"slices"
)

// Changed returns the attributes whose value in to is unknown or not the same as in from.
func (o Of[M]) Changed(from, to M) Fields {
	return o.where(from, to, func(a *Attribute, from, to Data) bool { return !a.same(from, to) })
}

// Unmet returns the attributes that want has a value for, and have is known to lack.
func (o Of[M]) Unmet(want, have M) Fields { return o.where(want, have, (*Attribute).unmet) }

// unmet looks into nested objects, since what want leaves open there is met too.
func (a *Attribute) unmet(want, have Data) bool {
	if !want.isKnown() || have.presence == unknown || a.Change == StateOnly || a.Unset == Computed {
		return false
	}
	if a.nested == nil || !have.isKnown() {
		return !a.sameOrEmpty(want, have)
	}
	unmet := a.shape != singleShape && len(want.items) != len(have.items)
	a.zipElements(nil, want, have, func(at place, want, have Data) (Data, bool) {
		unmet = unmet || at.fresh || at.unmet(want, have)
		return want, false
	})
	return unmet
}

// NotNull returns the attributes that are not null in model.
func (o Of[M]) NotNull(model M) Fields { return o.Changed(*new(M), model) }

// Unknown returns the attributes that are unknown in model, or have a part that is.
func (o Of[M]) Unknown(model M) Fields {
	return o.where(model, model, func(_ *Attribute, value, _ Data) bool { return value.HasUnknown() })
}

func (o Of[M]) where(x, y M, holds func(a *Attribute, x, y Data) bool) (found Fields) {
	first, second := o.Store(x), o.Store(y)
	for i, a := range o.attributes {
		if holds(a, first.items[i], second.items[i]) {
			found = append(found, a)
		}
	}
	return found
}

// Copy sets some attributes of to to their values in from.
func (o Of[M]) Copy(to *M, from M, fields ...Field) {
	target, source := reflect.ValueOf(to).Elem(), reflect.ValueOf(from)
	for _, a := range FieldsOf(fields...) {
		if !slices.Contains(o.attributes, a) {
			panic("schema: " + a.Name + " is an attribute of another declaration")
		}
		target.FieldByIndex(a.index).Set(source.FieldByIndex(a.index))
	}
}

// Pick returns a model that has only some attributes of from.
func (o Of[M]) Pick(from M, fields ...Field) (picked M) {
	o.Copy(&picked, from, fields...)
	return picked
}

// Overlay returns base with every attribute that top has a value for.
func (o Of[M]) Overlay(base, top M) M {
	o.Copy(&base, top, o.where(top, top, func(a *Attribute, value, _ Data) bool {
		return value.isKnown() && (!a.isBlockSet() || !value.isEmpty())
	}))
	return base
}

// Target is what the engine should hold after a change: planned, with the
// cleared value in each attribute whose line was removed.
func (o Of[M]) Target(prior, planned M) M {
	isRemoved := func(_ *Attribute, prior, planned Data) bool { return prior.isKnown() && planned.IsNull() }
	for _, a := range o.where(prior, planned, isRemoved) {
		a.in(reflect.ValueOf(&planned).Elem()).load(a, a.clearedValue())
	}
	return planned
}

// Delta is Target with only the attributes that change.
func (o Of[M]) Delta(prior, planned M) M {
	return o.Pick(o.Target(prior, planned), o.Changed(prior, planned))
}
