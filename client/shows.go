package client

import "reflect"

// shows reports whether have holds every field that the request want sets.
func shows[T any](have, want *T) bool { return holds(reflect.ValueOf(*have), reflect.ValueOf(*want)) }

func holds(have, want reflect.Value) bool {
	if want.IsZero() {
		return true
	}
	switch want.Kind() {
	case reflect.Pointer:
		if want.Elem().IsZero() { // the form that clears a field
			return have.IsNil() || have.Elem().IsZero()
		}
		return !have.IsNil() && holds(have.Elem(), want.Elem())
	case reflect.Struct:
		for i := range want.NumField() {
			if !holds(have.Field(i), want.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		for i := range min(have.Len(), want.Len()) {
			if !holds(have.Index(i), want.Index(i)) {
				return false
			}
		}
		return have.Len() == want.Len()
	default:
		return have.Equal(want)
	}
}
