package core

import (
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// mirror copies between a protocol message and the library's struct for it, whose fields have the same names but for case.
func mirror(to, from reflect.Value) {
	switch {
	case from.IsZero():
	case to.Type() == reflect.TypeFor[tftypes.Type]():
		parsed, _ := tftypes.ParseJSONType(from.Bytes()) //nolint:staticcheck // deprecated only to keep providers off it
		to.Set(reflect.ValueOf(parsed))
	case to.Type() == reflect.TypeFor[*tftypes.AttributePath]():
		to.Set(reflect.ValueOf(attributePath(from.Elem().FieldByName("Steps"))))
	case from.CanConvert(to.Type()):
		to.Set(from.Convert(to.Type()))
	case to.Kind() == reflect.Pointer:
		if to.IsNil() {
			to.Set(reflect.New(to.Type().Elem()))
		}
		mirror(to.Elem(), from.Elem())
	case to.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			mirror(to.Index(i), from.Index(i))
		}
	case to.Kind() == reflect.Map:
		to.Set(reflect.MakeMap(to.Type()))
		for key, value := range from.Seq2() {
			element := reflect.New(to.Type().Elem()).Elem()
			mirror(element, value)
			to.SetMapIndex(key, element)
		}
	default:
		for field, value := range reflect.Indirect(from).Fields() {
			twin := to.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, field.Name) })
			if field.IsExported() && twin.IsValid() {
				mirror(twin, value)
			}
		}
	}
}

func attributePath(steps reflect.Value) *tftypes.AttributePath {
	path := tftypes.NewAttributePath()
	for _, each := range steps.Seq2() {
		step := each.Interface().(interface {
			GetAttributeName() string
			GetElementKeyString() string
			GetElementKeyInt() int64
		})
		switch {
		case step.GetAttributeName() != "":
			path = path.WithAttributeName(step.GetAttributeName())
		case step.GetElementKeyString() != "":
			path = path.WithElementKeyString(step.GetElementKeyString())
		default:
			path = path.WithElementKeyInt(int(step.GetElementKeyInt()))
		}
	}
	return path
}
