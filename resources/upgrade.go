package resources

import (
	"maps"
	"slices"

	"terraform-provider-zvirt/schema"
)

// UpgradeState implements Kind. It goes by the state's shape, since version 0 may hold several.
func (r *Resource[M]) UpgradeState(version int64, raw []byte, d *schema.Diagnostics) schema.Data {
	state := r.Schema.FromJSON(raw)
	if state.IsNull() {
		d.Errorf(nil, "Unreadable state", "The stored state of this %s is not a JSON object. Restore the state file from a backup.", r.Noun)
		return state
	}
	if version < SchemaVersion {
		state = r.Schema.WithoutInvalid(state)
	}
	if version < SchemaVersion && r.Upgrade != nil {
		model := r.Schema.Load(state)
		r.Upgrade(raw, &model, d)
		state = r.Schema.Respell(r.Schema.Store(model), state)
	}
	return r.identified(state, d)
}

// MoveState implements Kind. It runs on a provider that is not configured.
func (r *Resource[M]) MoveState(sourceType string, raw []byte, d *schema.Diagnostics) schema.Data {
	convert, ok := r.Moves[sourceType]
	if !ok {
		d.Errorf(nil, "Unsupported move", "A %s cannot become a %s; only %s can. Use a removed block with destroy = false, and an import block.",
			sourceType, r.Name, List(append(slices.Sorted(maps.Keys(r.Moves)), r.Name)))
		return schema.Data{}
	}
	model, err := convert(raw)
	if err != nil {
		d.Errorf(nil, "Unsupported move", "This %s cannot become a %s: %v. Use a removed block with destroy = false, and an import block.", sourceType, r.Name, err)
		return schema.Data{}
	}
	return r.identified(r.Schema.WithoutInvalid(r.Schema.Store(model)), d)
}

// identified refuses a state without an id, which a refresh would take for a vanished object.
func (r *Resource[M]) identified(state schema.Data, d *schema.Diagnostics) schema.Data {
	if r.Schema.Text(state, "id") == "" {
		d.Errorf(nil, "Unreadable state", "The stored state of this %s has no valid id. Remove it with `state rm`, and import the %[1]s.", r.Noun)
		return schema.Data{}
	}
	return r.Schema.WithDefaults(state)
}
