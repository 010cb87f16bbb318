package schema

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/vmihailenco/msgpack/v5"
)

// packedUnknown is the extension that stands for an unknown value.
var packedUnknown = msgpack.RawMessage{0xd4, 0, 0}

// ToWire encodes an object for core.
func (o *Object) ToWire(data Data, d *Diagnostics) *tfprotov6.DynamicValue {
	var packed bytes.Buffer
	w := &writer{out: msgpack.NewEncoder(&packed)}
	if w.element(o, data); w.err != nil {
		d.Errorf(nil, "Bug in the provider", "A value cannot be encoded: %v", w.err)
		return nil
	}
	return &tfprotov6.DynamicValue{MsgPack: packed.Bytes()}
}

// writer is the reverse of reader.
type writer struct {
	out *msgpack.Encoder
	err error
}

func (w *writer) note(err error) { w.err = errors.Join(w.err, err) }

func (w *writer) attribute(a *Attribute, data Data) {
	switch {
	case a.shape == singleShape || !data.isKnown():
		w.element(a.nested, data)
		return
	case a.shape == mapShape:
		w.note(w.out.EncodeMapLen(len(data.items)))
	default:
		w.note(w.out.EncodeArrayLen(len(data.items)))
	}
	for i, item := range data.items {
		if a.shape == mapShape {
			w.note(w.out.EncodeString(data.keys[i]))
		}
		w.element(a.nested, item)
	}
}

// element writes an object or, if there is no declaration of one, a scalar.
func (w *writer) element(o *Object, data Data) {
	float, isFloat := data.scalar.(float64)
	switch {
	case data.IsNull():
		w.note(w.out.EncodeNil())
	case !data.isKnown():
		w.note(w.out.Encode(packedUnknown))
	case o != nil:
		w.note(w.out.EncodeMapLen(len(o.attributes)))
		for i, a := range o.attributes {
			w.note(w.out.EncodeString(a.Name))
			w.attribute(a, data.items[i])
		}
	case isFloat: // core parses 0.1 at 512 bits, and would not take the nearest float64 as equal
		w.note(w.out.EncodeString(strconv.FormatFloat(float, 'f', -1, 64)))
	default:
		w.note(w.out.Encode(data.scalar))
	}
}
