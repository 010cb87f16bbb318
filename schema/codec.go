package schema

import (
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// FromWire decodes an object that core sent. A nil value is null.
func (o *Object) FromWire(wire *tfprotov6.DynamicValue, d *Diagnostics) Data {
	if wire == nil {
		return Data{}
	}
	value, err := wire.Unmarshal(o.wireType)
	if err != nil {
		d.Errorf(nil, "Malformed request", "The value that the CLI sent does not fit the schema: %v", err)
		return Data{}
	}
	return o.fromValue(nil, value, d)
}

// ToWire encodes an object for core.
func (o *Object) ToWire(data Data, d *Diagnostics) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(o.wireType, o.toValue(data))
	if err != nil {
		d.Errorf(nil, "Bug in the provider", "A value does not fit its own schema: %v", err)
		return nil
	}
	return &wire
}

// absent returns the Data for a value that is null or unknown.
func absent(value tftypes.Value) (Data, bool) {
	if !value.IsKnown() {
		return Data{presence: unknown}, true
	}
	return Data{}, value.IsNull()
}

// as cannot fail, since Unmarshal has checked the value against the declared type.
func as[T any](value tftypes.Value) T {
	var result T
	_ = value.As(&result)
	return result
}

func (o *Object) fromValue(path Path, value tftypes.Value, d *Diagnostics) Data {
	if data, ok := absent(value); ok {
		return data
	}
	fields := as[map[string]tftypes.Value](value)
	data := Data{presence: known, items: make([]Data, len(o.attributes))}
	for i, a := range o.attributes {
		data.items[i] = place{Attribute: a, parent: path}.fromValue(fields[a.Name], d)
	}
	return data
}

func (at place) fromValue(value tftypes.Value, d *Diagnostics) Data {
	if data, ok := absent(value); ok {
		return data
	}
	data := Data{presence: known}
	switch at.shape {
	case singleShape:
		return at.elementFromValue(at.path(), value, d)
	case mapShape:
		entries := as[map[string]tftypes.Value](value)
		data.keys = slices.Sorted(maps.Keys(entries))
		for _, key := range data.keys {
			data.items = append(data.items, at.elementFromValue(at.path().Key(key), entries[key], d))
		}
	default:
		for _, item := range as[[]tftypes.Value](value) {
			data.items = append(data.items, at.elementFromValue(at.path().Member(""), item, d))
		}
	}
	return data
}

func (a *Attribute) elementFromValue(path Path, value tftypes.Value, d *Diagnostics) Data {
	if data, ok := absent(value); ok {
		return data
	}
	switch a.element.Kind() {
	case reflect.Struct:
		return a.nested.fromValue(path, value, d)
	case reflect.String:
		return scalar(as[string](value))
	case reflect.Bool:
		return scalar(as[bool](value))
	default:
		return a.numberFromValue(path, value, d)
	}
}

func (a *Attribute) numberFromValue(path Path, value tftypes.Value, d *Diagnostics) Data {
	number := as[big.Float](value)
	if a.element.Kind() == reflect.Float64 {
		float, _ := number.Float64()
		return scalar(float)
	}
	whole, accuracy := number.Int64()
	if accuracy != big.Exact {
		d.Errorf(path, "Invalid value for "+a.Name, "%s is %s, but must be a whole number of at most 18 digits.",
			path, number.Text('g', 20))
		return Data{presence: unknown}
	}
	return scalar(whole)
}

func absentValue(t tftypes.Type, data Data) tftypes.Value {
	if data.IsNull() {
		return tftypes.NewValue(t, nil)
	}
	return tftypes.NewValue(t, tftypes.UnknownValue)
}

func (o *Object) toValue(data Data) tftypes.Value {
	if !data.isKnown() {
		return absentValue(o.wireType, data)
	}
	fields := make(map[string]tftypes.Value, len(o.attributes))
	for i, a := range o.attributes {
		fields[a.Name] = a.toValue(o.wireType.AttributeTypes[a.Name], data.items[i])
	}
	return tftypes.NewValue(o.wireType, fields)
}

func (a *Attribute) toValue(t tftypes.Type, data Data) tftypes.Value {
	switch {
	case !data.isKnown():
		return absentValue(t, data)
	case a.shape == singleShape:
		return a.elementToValue(data)
	case a.shape == mapShape:
		entries := make(map[string]tftypes.Value, len(data.items))
		for i, key := range data.keys {
			entries[key] = a.elementToValue(data.items[i])
		}
		return tftypes.NewValue(t, entries)
	}
	items := make([]tftypes.Value, len(data.items))
	for i, item := range data.items {
		items[i] = a.elementToValue(item)
	}
	return tftypes.NewValue(t, items)
}

func (a *Attribute) elementToValue(data Data) tftypes.Value {
	if !data.isKnown() {
		return absentValue(a.elementType(), data)
	}
	if a.nested != nil {
		return a.nested.toValue(data)
	}
	if float, ok := data.scalar.(float64); ok {
		// Core parses 0.1 at 512 bits, and would not take the nearest float64 as equal.
		number, _, _ := big.ParseFloat(fmt.Sprint(float), 10, 512, big.ToNearestEven)
		return tftypes.NewValue(tftypes.Number, number)
	}
	return tftypes.NewValue(a.elementType(), data.scalar)
}
