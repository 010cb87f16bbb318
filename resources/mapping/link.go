// Package mapping maps attributes to the fields of the client's structs, and back.
package mapping

import (
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// Direction lets one list of links map a model to the engine's struct and back.
type Direction bool

// The directions. Towards the engine, an attribute that is not known is left out of the request.
const (
	ToEngine   Direction = true
	FromEngine Direction = false
)

// Link maps an attribute to a field of the same type.
func Link[T any](direction Direction, attribute *schema.Value[T], field **T) {
	if direction == ToEngine {
		*field = attribute.Ptr()
	} else {
		*attribute = schema.FromPtr(*field)
	}
}

// LinkOr is Link for a field that the engine leaves out when it holds absent.
func LinkOr[T any](direction Direction, attribute *schema.Value[T], field **T, absent T) {
	if Link(direction, attribute, field); direction == FromEngine && *field == nil {
		*attribute = schema.Known(absent)
	}
}

// LinkRef maps an id to a reference. A cleared id is an empty reference, and no reference is null.
func LinkRef(direction Direction, attribute *schema.String, field **client.Ref) {
	switch {
	case direction == FromEngine:
		*attribute = schema.NonZero((*field).RefID())
	case attribute.IsKnown():
		*field = &client.Ref{ID: attribute.Get()}
	}
}

// Refs turns ids into references.
func Refs(ids []string) []client.Ref {
	refs := make([]client.Ref, len(ids))
	for i, id := range ids {
		refs[i].ID = id
	}
	return refs
}

// IDs turns references into a set of ids.
func IDs(refs []client.Ref) schema.Set[string] {
	ids := make([]string, len(refs))
	for i, ref := range refs {
		ids[i] = ref.ID
	}
	slices.Sort(ids)
	return schema.SetOf(ids)
}

// LinkText is Link for text that means nothing when empty. Towards the engine, an attribute that is not known leaves the field as it is.
func LinkText(direction Direction, attribute *schema.String, field **string) {
	switch {
	case direction == FromEngine:
		*attribute = schema.NonZero(client.Value(*field))
	case attribute.IsKnown():
		*field = attribute.Ptr()
	}
}
