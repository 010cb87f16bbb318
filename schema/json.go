package schema

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// FromJSON reads a stored object by its shape, whatever version wrote it. It
// keeps what fits the declaration and leaves the rest null. A nested object may
// come as an array of one, and a map as an array of objects with a "name".
func (o *Object) FromJSON(raw []byte) Data {
	fields, ok := decode[map[string]json.RawMessage](raw)
	if !ok {
		return Data{}
	}
	data := Data{presence: known, items: make([]Data, len(o.attributes))}
	for i, a := range o.attributes {
		if !a.writeOnly {
			data.items[i] = a.fromJSON(fields[a.Name])
		}
	}
	return data
}

func decode[T any](raw []byte) (T, bool) {
	var value *T
	if len(raw) == 0 || json.Unmarshal(raw, &value) != nil || value == nil {
		return *new(T), false
	}
	return *value, true
}

func (a *Attribute) fromJSON(raw []byte) Data {
	if len(raw) == 0 || string(raw) == "null" {
		return Data{}
	}
	if a.shape == singleShape && a.nested == nil {
		return a.elementFromJSON(raw)
	}
	array, isArray := decode[[]json.RawMessage](raw)
	switch {
	case a.shape == singleShape && len(array) > 0:
		return a.elementFromJSON(array[0])
	case a.shape == singleShape:
		return a.elementFromJSON(raw)
	case a.shape == mapShape && isArray:
		return a.mapFromJSON(byName(array))
	case a.shape == mapShape:
		if entries, ok := decode[map[string]json.RawMessage](raw); ok {
			return a.mapFromJSON(entries)
		}
	case isArray:
		data := Data{presence: known}
		for _, element := range array {
			if item := a.elementFromJSON(element); item.isKnown() {
				data.items = append(data.items, item)
			}
		}
		return data
	}
	return Data{}
}

func byName(array []json.RawMessage) map[string]json.RawMessage {
	entries := map[string]json.RawMessage{}
	for _, element := range array {
		if named, _ := decode[struct{ Name string }](element); named.Name != "" {
			entries[named.Name] = element
		}
	}
	return entries
}

func (a *Attribute) mapFromJSON(entries map[string]json.RawMessage) Data {
	data := Data{presence: known}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if item := a.elementFromJSON(entries[key]); item.isKnown() {
			data.keys, data.items = append(data.keys, key), append(data.items, item)
		}
	}
	return data
}

func (a *Attribute) elementFromJSON(raw []byte) Data {
	if a.nested != nil {
		return a.nested.FromJSON(raw)
	}
	value := reflect.New(a.element)
	if string(raw) == "null" || json.Unmarshal(raw, value.Interface()) != nil {
		return Data{}
	}
	return scalar(value.Elem().Interface())
}

// Encode returns the known attributes of a model as JSON, for private state, or nil if there are none.
func (o Of[M]) Encode(model M) json.RawMessage {
	fields := o.plain(o.Store(model))
	if len(fields) == 0 {
		return nil
	}
	raw, _ := json.Marshal(fields) // plain values always marshal
	return raw
}

// Decode reverses Encode.
func (o Of[M]) Decode(raw json.RawMessage) (model M) {
	if len(raw) == 0 {
		return model
	}
	return o.Load(o.FromJSON(raw))
}

func (o *Object) plain(data Data) map[string]any {
	fields := map[string]any{}
	for i, a := range o.attributes {
		if value := data.attribute(i); value.isKnown() && (!a.isBlockSet() || !value.isEmpty()) {
			fields[a.Name] = a.plain(value)
		}
	}
	return fields
}

func (a *Attribute) plain(value Data) any {
	element := func(item Data) any {
		if a.nested != nil {
			return a.nested.plain(item)
		}
		return item.scalar
	}
	if a.shape == singleShape {
		return element(value)
	}
	array, entries := []any{}, map[string]any{}
	for i, item := range value.items {
		array = append(array, element(item))
		if a.shape == mapShape {
			entries[value.keys[i]] = array[i]
		}
	}
	if a.shape == mapShape {
		return entries
	}
	return array
}
