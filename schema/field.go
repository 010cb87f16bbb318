package schema

import (
	"slices"
	"strings"
)

// Field names attributes in code, so that a typo does not compile. It is a field of Of.Fields, an
// *Attribute, or Fields:
//
//	var attr = declared.Fields
//	if p.Changed(attr.Name, attr.Description) { ... }
type Field interface{ fields() Fields }

// Fields is a list of attributes.
type Fields []*Attribute

// FieldsOf gathers fields in one list.
func FieldsOf(fields ...Field) (all Fields) {
	for _, field := range fields {
		all = append(all, field.fields()...)
	}
	return all
}

func (f Fields) fields() Fields     { return f }
func (a *Attribute) fields() Fields { return Fields{a} }

func (v Value[T]) fields() Fields {
	if v.attribute == nil {
		panic("schema: only a field of Of.Fields names an attribute")
	}
	return Fields{v.attribute}
}

// Where returns those of f for which holds is true.
func (f Fields) Where(holds func(*Attribute) bool) Fields {
	return slices.DeleteFunc(slices.Clone(f), func(a *Attribute) bool { return !holds(a) })
}

// Only returns those of f that are among wanted.
func (f Fields) Only(wanted ...Field) Fields {
	all := FieldsOf(wanted...)
	return f.Where(func(a *Attribute) bool { return slices.Contains(all, a) })
}

// Without returns those of f that are not among unwanted.
func (f Fields) Without(unwanted ...Field) Fields {
	all := FieldsOf(unwanted...)
	return f.Where(func(a *Attribute) bool { return !slices.Contains(all, a) })
}

// With returns f, followed by those of more that it lacks.
func (f Fields) With(more ...Field) Fields { return FieldsOf(f, FieldsOf(more...).Without(f)) }

// Has reports whether f has any of wanted.
func (f Fields) Has(wanted ...Field) bool { return len(f.Only(wanted...)) > 0 }

// Names returns the names that users write.
func (f Fields) Names() (names []string) {
	for _, a := range f {
		names = append(names, a.Name)
	}
	return names
}

// String lists the names for a message.
func (f Fields) String() string { return Join(f.Names()) }

// Join lists words as a sentence does.
func Join(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
