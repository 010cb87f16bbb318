package snapshot

import (
	"encoding/json"
	"strings"

	"terraform-provider-zvirt/schema"
)

var moves = map[string]func([]byte) (model, error){"ovirt_snapshot": fromOVirt}

// fromOVirt splits the id, which is VM_ID:SNAPSHOT_ID there.
func fromOVirt(raw []byte) (model, error) {
	var old struct {
		ID     string
		Memory *bool `json:"save_memory"`
	}
	_ = json.Unmarshal(raw, &old) // a field of another type is left out
	m := declared.Pick(declared.Decode(raw), attr.Description)
	if vm, id, _ := strings.Cut(old.ID, ":"); schema.IsUUID(vm) {
		m.VMID, m.ID = schema.Known(vm), schema.Known(id)
	}
	m.Memory = schema.FromPtr(old.Memory)
	return m, nil
}
