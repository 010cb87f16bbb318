package vm

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// ids lets a row write an id as "@1".
var ids = strings.NewReplacer("@", "00000000-0000-4000-8000-00000000000")

const (
	baseManifest = `"name": "web", "cluster_id": "@1", "template_id": "@1", "nic": {"nic1": {"vnic_profile_id": "@1"}}`
	baseState    = `"id": "@1", "status": "up", "power_state": "up", "host_id": "@1", "clone": false, "quota_id": "@1",
		"memory": 1073741824, "maximum_memory": 4294967296, "guaranteed_memory": 1073741824, "memory_ballooning": true,
		"cpu_sockets": 2, "cpu_cores": 1, "cpu_threads": 1, "cpu_mode": "custom", "io_threads": 1, "os_type": "rhel_9x64",
		"vm_type": "server", "bios_type": "q35_ovmf", "time_zone": "Etc/GMT", "boot_order": ["hd"],
		"high_availability_priority": 1, "resume_behaviour": "auto_resume", "placement_policy_affinity": "migratable",
		"nic": {"nic1": {"id": "@1", "vnic_profile_id": "@1", "interface": "virtio", "linked": true, "plugged": true}},
		"disks": {"boot": {"id": "@1", "size": 1073741824}}`
	baseMemo = `"attached": {"@1": {"alias": "boot", "interface": "virtio", "active": true, "bootable": true}}`
)

// edit is a change of manifest for a running VM. Each field is members of a JSON object, laid over the base.
type edit struct{ state, memo, manifest string }

func object(t *testing.T, members ...string) []byte {
	t.Helper()
	merged := map[string]json.RawMessage{}
	for _, each := range members {
		var layer map[string]json.RawMessage
		if err := json.Unmarshal([]byte("{"+ids.Replace(each)+"}"), &layer); err != nil {
			t.Fatal(err)
		}
		maps.Copy(merged, layer)
	}
	raw, _ := json.Marshal(merged)
	return raw
}

// plan plans the edit with no engine. Each of unknown hides a value of the manifest.
func (e edit) plan(t *testing.T, unknown ...func(*Model)) (planned *lifecycle.Plan[Model]) {
	t.Helper()
	config := declared.Decode(object(t, baseManifest, e.manifest))
	for _, hide := range unknown {
		hide(&config)
	}
	prior := lifecycle.State{
		Data:    declared.WithDefaults(declared.FromJSON(object(t, baseManifest, baseState, e.state))),
		Private: object(t, `"format": 1, "owned": ["tpm_enabled"], "memo": `+string(object(t, baseMemo, e.memo))),
	}
	kind, d := *Resource, new(schema.Diagnostics)
	kind.Plan = func(p *lifecycle.Plan[Model]) {
		plan(p)
		planned = p
	}
	if kind.PlanChange(t.Context(), nil, declared.Store(config), prior, d); planned == nil {
		t.Fatal(*d)
	}
	return planned
}
