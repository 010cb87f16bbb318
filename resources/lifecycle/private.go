package lifecycle

import (
	"encoding/json"

	"terraform-provider-zvirt/schema"
)

// privateFormat marks private state as ours. A state without it was written by another provider.
const privateFormat = 1

// private is what core stores for us beside a resource's attributes. Released fields keep their names and meanings.
type private struct {
	Format int          `json:"format"`
	Owned  schema.Owned `json:"owned,omitempty"`
	// Drifted holds the earlier values of attributes that replace, and that changed outside Terraform.
	Drifted json.RawMessage `json:"drifted,omitempty"`
	// Adoption tells this state from another that holds the same object.
	Adoption string          `json:"adoption,omitempty"`
	Memo     json.RawMessage `json:"memo,omitempty"`

	// Imported lasts from an import to the refresh that follows it.
	Imported bool `json:"imported,omitempty"`
	// Predecessor takes the object's id from the first plan of a replacement to the second.
	Predecessor string `json:"predecessor,omitempty"`
	// Successor takes the new manifest's StateOnly attributes to the delete half of a replacement.
	Successor json.RawMessage `json:"successor,omitempty"`
}

func readPrivate(raw []byte) private {
	var p private
	if json.Unmarshal(raw, &p) != nil || p.Format == 0 {
		return private{}
	}
	return p
}

func (p private) bytes() []byte {
	p.Format = privateFormat
	raw, _ := json.Marshal(p) // its fields always marshal
	return raw
}

func (p private) fill() schema.Fill {
	switch {
	case p.Imported:
		return schema.FillAll
	case p.Format == 0:
		return schema.FillUnmanaged
	default:
		return schema.FillNone
	}
}

// load returns data as a model, with the memo that p holds.
func (r *Resource[M, E]) load(data schema.Data, p private) M {
	model := r.Schema.Load(data)
	if r.Memo != nil && p.Memo != nil {
		_ = json.Unmarshal(p.Memo, r.Memo(&model)) // we wrote it
	}
	return model
}

func (r *Resource[M, E]) memoOf(model M) json.RawMessage {
	if r.Memo == nil {
		return nil
	}
	raw, _ := json.Marshal(r.Memo(&model)) // a memo is plain data
	return raw
}
