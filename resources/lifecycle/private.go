package lifecycle

import (
	"encoding/json"
	"slices"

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
	// Unvouched means that Drifted was lost, so that a difference from the manifest may be either drift or an edit.
	Unvouched bool `json:"unvouched,omitempty"`
	// Former holds the values, as of the last apply, of all settings that have changed outside Terraform.
	Former json.RawMessage `json:"former,omitempty"`
	// Adoption tells this state from another that holds the same object.
	Adoption string          `json:"adoption,omitempty"`
	Memo     json.RawMessage `json:"memo,omitempty"`

	// Imported lasts from an import to the refresh that follows it.
	Imported bool `json:"imported,omitempty"`
	// Obstacle goes from the plan that core makes at apply to that apply.
	Obstacle *obstacle `json:"obstacle,omitempty"`
	// Predecessor takes the object's id from the first plan of a replacement to the second.
	Predecessor string `json:"predecessor,omitempty"`
	// PredecessorKey does the same for its whole identity.
	PredecessorKey objectKey `json:"predecessor_key,omitempty"`
	// Plan names the record of the plan for a delete, and CountsOn is what stands in for a record that is elsewhere.
	Plan     string    `json:"plan,omitempty"`
	CountsOn []release `json:"counts_on,omitempty"`
	// Successor takes what is known of the new object to the delete half of a replacement.
	Successor json.RawMessage `json:"successor,omitempty"`
	// Replaced takes the old object's private state there, since core passes that of the new one's plan.
	Replaced *private `json:"replaced,omitempty"`

	// lost means that the CLI has dropped ours, as it does when the provider dies.
	lost bool
}

// settled drops what only leads from a plan to its apply.
func (p private) settled() private {
	p.Predecessor, p.PredecessorKey, p.Plan, p.CountsOn, p.Successor, p.Replaced = "", "", "", nil, nil, nil
	return p
}

func readPrivate(raw []byte) private {
	var p private
	if json.Unmarshal(raw, &p) != nil || p.Format == 0 {
		return private{}
	}
	return p
}

// privateOf rebuilds from the attributes a private state that was lost. Only our own states have imported.
func (r *Resource[M, E]) privateOf(state schema.Data, p private) private {
	if p.Format != 0 {
		return p
	}
	imported := metaOf(new(r.Schema.Load(state))).Imported
	if !imported.IsKnown() {
		return p
	}
	p = private{Format: privateFormat, Owned: r.Schema.Settings(state), Unvouched: r.HoldsData, Adoption: "lost", lost: true}
	if imported.Get() {
		p.Owned = r.Schema.AtDefault(state)
	}
	return p
}

// wasImported tells it for a state that does not say: another provider's, or one of release 2.0.0.
func (r *Resource[M, E]) wasImported(state schema.Data, p private) bool {
	isFound := func(setting string) bool { return !slices.Contains(p.Owned, setting) }
	return p.fill() != schema.FillNone || slices.ContainsFunc(r.Schema.Settings(state), isFound)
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
