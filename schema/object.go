package schema

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Object is a list of attributes: a resource, or something nested in one.
type Object struct {
	doc        string
	attributes Fields
	positions  map[string]int // of the attributes, by name
	wireType   tftypes.Object
}

// Of is an Object whose values are held in the struct M.
type Of[M any] struct {
	*Object
	// Fields names the attributes in code: see Field. It holds no values.
	Fields M
}

// Declare binds attributes to the fields of M. It panics on a declaration that
// does not fit M, so any test of the package finds the mistake.
func Declare[M any](doc string, declare func(*M) Fields) Of[M] {
	blank := new(M)
	o := &Object{doc: doc, attributes: declare(blank), wireType: tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}}
	o.positions = map[string]int{}
	model := reflect.ValueOf(blank).Elem()
	fields := reflect.VisibleFields(model.Type())
	for i, a := range o.attributes {
		if a.element.Kind() == reflect.Struct && a.nested == nil {
			panic("schema: " + a.Name + " needs the declaration of its object")
		}
		a.index, o.positions[a.Name] = indexOf(model, fields, a), i
		o.wireType.AttributeTypes[a.Name] = a.wireType()
	}
	return Of[M]{o, *blank}
}

func indexOf(model reflect.Value, fields []reflect.StructField, a *Attribute) []int {
	for _, field := range fields {
		if field.IsExported() && model.FieldByIndex(field.Index).Addr().Interface() == a.field {
			return field.Index
		}
	}
	panic("schema: " + a.Name + " is not bound to an exported field of " + model.Type().String())
}

func (o Of[M]) apply(a *Attribute) {
	a.mustHold(reflect.TypeFor[M]())
	a.nested = o.Object
}

// Attributes returns the declarations, in order.
func (o *Object) Attributes() Fields { return o.attributes }

// Changing returns the attributes that a manifest can set, and that change in one of the given ways.
func (o *Object) Changing(ways ...Change) Fields {
	return o.attributes.Where(func(a *Attribute) bool { return a.Unset != Computed && slices.Contains(ways, a.Change) })
}

func (o *Object) position(name string) int {
	i, ok := o.positions[name]
	if !ok {
		panic("schema: no attribute " + name)
	}
	return i
}

// Text returns the value of a string attribute in its canonical spelling, or "" unless it is known.
func (o *Object) Text(data Data, name string) string {
	i := o.position(name)
	if value := data.attribute(i); value.isKnown() {
		return o.attributes[i].canonicalScalar(value.scalar).(string)
	}
	return ""
}

// Load returns data as a model, in canonical spellings. Null data gives a model of nulls.
func (o Of[M]) Load(data Data) M {
	var model M
	o.load(reflect.ValueOf(&model).Elem(), data)
	return model
}

// Store returns a model as data.
func (o Of[M]) Store(model M) Data { return o.store(reflect.ValueOf(&model).Elem()) }

func (o *Object) load(model reflect.Value, data Data) {
	for i, a := range o.attributes {
		a.in(model).load(a, data.attribute(i))
	}
}

func (o *Object) store(model reflect.Value) Data {
	data := Data{presence: known, items: make([]Data, len(o.attributes))}
	for i, a := range o.attributes {
		data.items[i] = a.stored(a.in(model))
	}
	return data
}

func (a *Attribute) stored(value slot) Data {
	data := value.store(a)
	if a.isBlockSet() && data.IsNull() {
		data.presence = known // core has no null set of blocks
	}
	return data
}

func (a *Attribute) in(model reflect.Value) slot {
	return model.FieldByIndex(a.index).Addr().Interface().(slot)
}
