package schema

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// FromWire decodes an object that core sent. A nil value is null.
func (o *Object) FromWire(wire *tfprotov6.DynamicValue, d *Diagnostics) Data {
	if wire == nil {
		return Data{}
	}
	packed, err := o.packed(wire)
	r := &reader{in: msgpack.NewDecoder(bytes.NewReader(packed)), d: d, err: err}
	data, isAbsent := r.absent()
	if !isAbsent {
		data = r.object(o, nil)
	}
	if r.err != nil {
		d.Errorf(nil, "Malformed request", "The value that the CLI sent does not fit the schema: %v", r.err)
		return Data{}
	}
	return data
}

// packed also takes JSON, which the protocol allows and no CLI sends.
func (o *Object) packed(wire *tfprotov6.DynamicValue) ([]byte, error) {
	if wire.JSON == nil {
		return wire.MsgPack, nil
	}
	value, err := wire.Unmarshal(o.wireType)
	if err != nil {
		return nil, err
	}
	repacked, err := tfprotov6.NewDynamicValue(o.wireType, value)
	return repacked.MsgPack, err
}

// reader goes from MessagePack straight to Data, in a quarter of the time that the way through tftypes takes.
// It keeps the first error, and reads nothing after it.
type reader struct {
	in  *msgpack.Decoder
	d   *Diagnostics
	err error
}

func next[T any](r *reader, decode func() (T, error)) (value T) {
	if r.err == nil {
		value, r.err = decode()
	}
	return value
}

// absent reads a value that is null or unknown. Every extension is an unknown, whatever it refines.
func (r *reader) absent() (data Data, ok bool) {
	code := next(r, r.in.PeekCode)
	switch {
	case r.err != nil:
		return data, true
	case msgpcode.IsExt(code):
		data.presence = unknown
	case code != msgpcode.Nil:
		return data, false
	}
	r.err = r.in.Skip()
	return data, true
}

func (r *reader) object(o *Object, path Path) Data {
	data := Data{presence: known, items: make([]Data, len(o.attributes))}
	if n := next(r, r.in.DecodeMapLen); r.err == nil && n != len(o.attributes) {
		r.err = fmt.Errorf("it has %d attributes instead of %d", n, len(o.attributes))
	}
	for range o.attributes {
		name := next(r, r.in.DecodeString)
		if i, ok := o.positions[name]; ok {
			data.items[i] = r.attribute(place{Attribute: o.attributes[i], parent: path})
		} else if r.err == nil {
			r.err = fmt.Errorf("it has an unknown attribute %q", name)
		}
	}
	return data
}

func (r *reader) attribute(at place) Data {
	if at.shape == singleShape {
		return r.element(at.Attribute, at.path)
	}
	if data, ok := r.absent(); ok {
		return data
	}
	data := Data{presence: known}
	if at.shape != mapShape {
		for n := next(r, r.in.DecodeArrayLen); n > 0 && r.err == nil; n-- {
			data.items = append(data.items, r.element(at.Attribute, func() Path { return at.path().Member("") }))
		}
		return data
	}
	entries := map[string]Data{}
	for n := next(r, r.in.DecodeMapLen); n > 0 && r.err == nil; n-- {
		key := next(r, r.in.DecodeString)
		entries[key] = r.element(at.Attribute, func() Path { return at.path().Key(key) })
	}
	data.keys = slices.Sorted(maps.Keys(entries))
	for _, key := range data.keys {
		data.items = append(data.items, entries[key])
	}
	return data
}

func (r *reader) element(a *Attribute, path func() Path) Data {
	if data, ok := r.absent(); ok {
		return data
	}
	switch a.element.Kind() {
	case reflect.Struct:
		return r.object(a.nested, path())
	case reflect.String:
		return scalar(next(r, r.in.DecodeString))
	case reflect.Bool:
		return scalar(next(r, r.in.DecodeBool))
	case reflect.Float64:
		float, _ := r.number().Float64()
		return scalar(float)
	default:
		number := r.number()
		whole, accuracy := number.Int64()
		if accuracy != big.Exact {
			r.d.Errorf(path(), "Invalid value for "+a.Name, "%s is %s, but must be a whole number of at most 18 digits.",
				path(), number.Text('g', 20))
			return Data{presence: unknown}
		}
		return scalar(whole)
	}
}

func (r *reader) number() *big.Float {
	switch value := next(r, r.in.DecodeInterfaceLoose).(type) {
	case int64:
		return new(big.Float).SetInt64(value)
	case uint64:
		return new(big.Float).SetUint64(value)
	case float64:
		return big.NewFloat(value)
	case string: // what fits no other form
		if number, _, err := big.ParseFloat(value, 10, 512, big.ToNearestEven); err == nil {
			return number
		}
	}
	r.err = cmp.Or(r.err, errors.New("it has something else in place of a number"))
	return new(big.Float)
}
