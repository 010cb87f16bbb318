package lifecycle

import (
	"encoding/json"
	"slices"

	"terraform-provider-zvirt/schema"
)

// A destroy begins with an ordinary plan, and -replace with that of an update, and a provider cannot tell them from any other.
// So a plan that only undoes what was done outside Terraform never fails: its errors are obstacles.

// lastSeen is the state of an object before the refresh that found it gone.
type lastSeen struct {
	data   schema.Data
	stored private
}

// vanished holds those states, by the name of their type.
var vanished Facts[string, []lastSeen]

func (r *Resource[M, E]) noteVanished(run *Run, data schema.Data, stored private) {
	vanished.With(run, func(all map[string][]lastSeen) { all[r.Name] = append(all[r.Name], lastSeen{data, stored}) })
}

// undrifted returns a state as it was before anything changed outside Terraform.
func (r *Resource[M, E]) undrifted(state M, stored private) M {
	if stored.Former == nil {
		return state
	}
	return r.Schema.Overlay(state, r.Schema.Decode(stored.Former))
}

// noteFormer keeps what the settings were before a refresh first found them changed.
func (r *Resource[M, E]) noteFormer(stored *private, before, after schema.Data) {
	if !r.Schema.Same(before, after) {
		stored.Former = r.encodeDiffering(r.undrifted(r.Schema.Load(before), *stored), after)
	}
}

// leftAlone returns what the manifest says of the settings that an apply has left otherwise.
func (r *Resource[M, E]) leftAlone(config, result schema.Data, owned schema.Owned) json.RawMessage {
	return r.encodeDiffering(r.Schema.Load(r.Schema.Plan(config, result, owned)), result)
}

func (r *Resource[M, E]) encodeDiffering(model M, from schema.Data) json.RawMessage {
	differing := r.Schema.Changed(model, r.Schema.Load(from))
	return r.Schema.Encode(r.Schema.Pick(model, differing.Where(func(a *schema.Attribute) bool { return a.Unset != schema.Computed })))
}

// edits returns the attributes in which the manifest differs from a state, and not because they drifted.
func (r *Resource[M, E]) edits(config, state schema.Data, stored private) schema.Fields {
	unmet := func(state schema.Data) schema.Fields {
		return r.Schema.Changed(r.Schema.Load(state), r.Schema.Load(r.Schema.Plan(config, state, stored.Owned)))
	}
	// What refers to an object that is gone has drifted, and is unknown until that is made again.
	following := r.Schema.NotNull(r.Schema.Decode(stored.Former)).Only(r.Schema.Unknown(r.Schema.Load(config)))
	return unmet(state).Only(unmet(r.Schema.Store(r.undrifted(r.Schema.Load(state), stored)))).Without(following)
}

// isUnedited reports whether a plan only undoes drift, or makes again an object that this run has found gone.
func (r *Resource[M, E]) isUnedited(run *Run, p *Plan[M], config, prior schema.Data, stored private) bool {
	if p.Operation != Create || p.Predecessor != "" || !run.IsConnected() {
		return p.Operation == Update && len(r.edits(config, prior, stored)) == 0
	}
	return slices.ContainsFunc(vanished.Get(run, r.Name), func(gone lastSeen) bool {
		return len(r.edits(config, gone.data, gone.stored).Without(r.Schema.Unknown(p.Config))) == 0
	})
}

// excuse turns the errors of an unedited manifest into obstacles.
func (p *Plan[M]) excuse() {
	if !p.HasError() || !p.isUnedited() {
		return
	}
	for i, d := range *p.Diagnostics {
		if d.IsError {
			d.IsError, d.Outlook = false, schema.MayClear
			d.Detail += " The manifest has not been edited, so the cause is outside Terraform. It does not hold up a destroy."
			(*p.Diagnostics)[i] = d
		}
	}
}
