package schema

import (
	"reflect"
	"slices"
)

// Changed returns the attributes whose value in to is unknown or not the same as in from.
func (o Of[M]) Changed(from, to M) Fields { return where(o.attributes, &from, &to, differs) }

// ChangedAmong is Changed for some attributes alone.
func (o Of[M]) ChangedAmong(from, to *M, fields ...Field) Fields {
	return where(o.own(fields), from, to, differs)
}

func differs(a *Attribute, x, y Data) bool { return !a.same(x, y) }

// Unmet returns the attributes that want has a value for, and have is known to lack.
func (o Of[M]) Unmet(want, have M) Fields {
	return where(o.attributes, &want, &have, (*Attribute).unmet)
}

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
func (o Of[M]) NotNull(model M) Fields {
	return o.having(reflect.ValueOf(&model).Elem(), func(a *Attribute, value slot) bool { return !a.isUnset(value) })
}

// isUnset takes a set of no blocks for null.
func (a *Attribute) isUnset(value slot) bool {
	return value.IsNull() || a.isBlockSet() && value.store(a).isEmpty()
}

// Unknown returns the attributes that are unknown in model, or have a part that is.
func (o Of[M]) Unknown(model M) Fields {
	return o.having(reflect.ValueOf(&model).Elem(), func(a *Attribute, value slot) bool {
		return !value.IsNull() && value.store(a).HasUnknown()
	})
}

func (o *Object) having(model reflect.Value, holds func(*Attribute, slot) bool) (found Fields) {
	for _, a := range o.attributes {
		if holds(a, a.in(model)) {
			found = append(found, a)
		}
	}
	return found
}

// where compares two models. A plan spends much of its time here, so it passes over what is plainly equal in both.
func where[M any](among Fields, x, y *M, differ func(a *Attribute, x, y Data) bool) (found Fields) {
	first, second := reflect.ValueOf(x).Elem(), reflect.ValueOf(y).Elem()
	for _, a := range among {
		if x, y := a.in(first), a.in(second); !x.plainlyEquals(y) && differ(a, a.stored(x), a.stored(y)) {
			found = append(found, a)
		}
	}
	return found
}

// own panics on an attribute that is not this object's.
func (o *Object) own(fields []Field) Fields {
	all := FieldsOf(fields...)
	for _, a := range all {
		if !slices.Contains(o.attributes, a) {
			panic("schema: " + a.Name + " is an attribute of another declaration")
		}
	}
	return all
}

// Copy sets some attributes of to to their values in from.
func (o Of[M]) Copy(to *M, from M, fields ...Field) {
	target, source := reflect.ValueOf(to).Elem(), reflect.ValueOf(&from).Elem()
	for _, a := range o.own(fields) {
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
	target, source := reflect.ValueOf(&base).Elem(), reflect.ValueOf(&top).Elem()
	for _, a := range o.attributes {
		if value := a.in(source); value.IsKnown() && !a.isUnset(value) {
			target.FieldByIndex(a.index).Set(source.FieldByIndex(a.index))
		}
	}
	return base
}

// Target is what the engine should hold after a change: planned, with the
// cleared value in each attribute whose line was removed.
func (o Of[M]) Target(prior, planned M) M {
	isRemoved := func(_ *Attribute, prior, planned Data) bool { return prior.isKnown() && planned.IsNull() }
	for _, a := range where(o.attributes, &prior, &planned, isRemoved) {
		a.in(reflect.ValueOf(&planned).Elem()).load(a, a.clearedValue())
	}
	return planned
}

// Delta is Target with only the attributes that change.
func (o Of[M]) Delta(prior, planned M) M {
	return o.Pick(o.Target(prior, planned), o.Changed(prior, planned))
}
