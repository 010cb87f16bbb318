package wire

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// field is a struct field tagged `api:"path[,omitempty]"`, and optionally
// `enum:"a b c"`. It holds a string, bool, int64 or float64, a pointer to one,
// or a slice of strings or of tagged structs.
type field struct {
	index     []int
	path      string
	omitEmpty bool
	enum      []string
}

var fieldCache sync.Map

func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if tag, ok := f.Tag.Lookup("api"); ok {
			path, omitEmpty := strings.CutSuffix(tag, ",omitempty")
			fields = append(fields, field{f.Index, path, omitEmpty, strings.Fields(f.Tag.Get("enum"))})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

// Merge overwrites the tagged fields of the struct at target for which e has
// an element. A slice is replaced when the element around its items is there.
// Pointers and slices are never written through, so a copy of a struct is
// safe to merge into.
func (e *Element) Merge(target any) error {
	v := reflect.ValueOf(target).Elem()
	for _, f := range fieldsOf(v.Type()) {
		if err := f.merge(e, v.FieldByIndex(f.index)); err != nil {
			return err
		}
	}
	return nil
}

func (f field) merge(e *Element, v reflect.Value) error {
	if v.Kind() != reflect.Slice {
		if found := e.Find(f.path); found != nil {
			return f.parse(found, v)
		}
		return nil
	}
	if dir, _ := split(f.path); !e.Has(dir) {
		return nil
	}
	v.SetZero()
	for i, item := range e.All(f.path) {
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		if err := f.parse(item, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f field) parse(e *Element, v reflect.Value) error {
	word, valid := strings.TrimSpace(e.Text), true
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.parse(e, v.Elem())
	case reflect.Struct:
		return e.Merge(v.Addr().Interface())
	case reflect.Bool:
		valid = slices.Contains([]string{"true", "false", "1", "0"}, strings.ToLower(word))
		v.SetBool(strings.EqualFold(word, "true") || word == "1")
	case reflect.Int64:
		n, err := strconv.ParseInt(word, 10, 64)
		valid = err == nil
		v.SetInt(n)
	case reflect.Float64:
		n, err := strconv.ParseFloat(word, 64)
		valid = err == nil
		v.SetFloat(n)
	default:
		v.SetString(e.Text)
		if len(f.enum) > 0 {
			v.SetString(strings.ToLower(word))
			valid = slices.Contains(f.enum, v.String())
		}
	}
	if !valid {
		return fmt.Errorf("invalid value '%s' for '%s'", e.Text, f.path)
	}
	return nil
}

// Fill writes the tagged fields of the struct at source into e and returns e.
func (e *Element) Fill(source any) *Element {
	v := reflect.ValueOf(source).Elem()
	for _, f := range fieldsOf(v.Type()) {
		value := v.FieldByIndex(f.index)
		switch {
		case value.IsZero() && (f.omitEmpty || value.Kind() == reflect.Pointer):
		case value.Kind() == reflect.Slice:
			dir, name := split(f.path)
			parent := e.At(dir)
			for i := range value.Len() {
				if item := value.Index(i); item.Kind() == reflect.Struct {
					parent.Add(New(name).Fill(item.Addr().Interface()))
				} else {
					parent.Add(&Element{Name: name, Text: item.String()})
				}
			}
		default:
			e.Set(f.path, fmt.Sprint(reflect.Indirect(value)))
		}
	}
	return e
}

// Known returns the names of the children of e that the struct at target has a field for.
func (e *Element) Known(target any) []string {
	var names []string
	for _, f := range fieldsOf(reflect.TypeOf(target).Elem()) {
		if name, _, _ := strings.Cut(f.path, "/"); e.Has(name) {
			names = append(names, name)
		}
	}
	return names
}
