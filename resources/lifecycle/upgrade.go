package lifecycle

import (
	"encoding/json"
	"maps"
	"slices"

	"terraform-provider-zvirt/schema"
)

// FirstVersion is the schema version with which a resource starts. The vendor's 1.x provider wrote the lower ones.
const FirstVersion = 2

// Upgrades holds, for a schema version, the step that takes a stored state to it from the version before.
// A resource's version is the highest here. An attribute that comes or goes needs no step.
type Upgrades map[int64]func(stored Stored, d *schema.Diagnostics)

// Stored is a state as JSON, by the names that its attributes had then.
type Stored map[string]json.RawMessage

// JSON returns the state as one object.
func (s Stored) JSON() []byte {
	raw, _ := json.Marshal(s) // it was read from JSON
	return raw
}

// Version implements Kind.
func (r *Resource[M, E]) Version() int64 {
	return slices.Max(append(slices.Collect(maps.Keys(r.Upgrades)), FirstVersion))
}

// UpgradeState implements Kind. After the steps it goes by the state's shape, since version 0 may hold several.
func (r *Resource[M, E]) UpgradeState(version int64, raw []byte, d *schema.Diagnostics) schema.Data {
	var stored Stored
	if version < r.Version() && json.Unmarshal(raw, &stored) == nil && stored != nil {
		for _, to := range slices.Sorted(maps.Keys(r.Upgrades)) {
			if version < to {
				r.Upgrades[to](stored, d)
			}
		}
		raw = stored.JSON()
	}
	state := r.Schema.FromJSON(raw)
	if state.IsNull() {
		d.Errorf(nil, "Unreadable state", "The stored state of this %s is not a JSON object. Restore the state file from a backup.", r.Noun)
		return state
	}
	if version < FirstVersion {
		state = r.Schema.WithoutInvalid(state)
	}
	return r.identified(state, d)
}

// MoveState implements Kind. It runs on a provider that is not configured.
func (r *Resource[M, E]) MoveState(sourceType string, raw []byte, d *schema.Diagnostics) schema.Data {
	convert, ok := r.Moves[sourceType]
	if !ok {
		d.Errorf(nil, "Unsupported move",
			"A %s cannot become a %s; only %s can. Use a removed block with destroy = false, and an import block.",
			sourceType, r.Name, schema.Join(append(slices.Sorted(maps.Keys(r.Moves)), r.Name)))
		return schema.Data{}
	}
	model, err := convert(raw)
	if err != nil {
		d.Errorf(nil, "Unsupported move", "This %s cannot become a %s: %v. "+
			"Use a removed block with destroy = false, and an import block.", sourceType, r.Name, err)
		return schema.Data{}
	}
	return r.identified(r.Schema.WithoutInvalid(r.Schema.Store(model)), d)
}

// identified refuses a state without an id, which a refresh would take for a vanished object.
func (r *Resource[M, E]) identified(state schema.Data, d *schema.Diagnostics) schema.Data {
	if r.Schema.Text(state, "id") == "" {
		d.Errorf(nil, "Unreadable state",
			"The stored state of this %s has no valid id. Remove it with `state rm`, and import the %[1]s.", r.Noun)
		return schema.Data{}
	}
	return r.Schema.WithDefaults(state)
}
