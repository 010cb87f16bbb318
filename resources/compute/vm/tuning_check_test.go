package vm

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/schema"
)

func TestCPUsIn(t *testing.T) {
	for set, want := range map[string][]int64{
		"2": {2}, "4-7,^6": {4, 5, 7}, "0,2-3": {0, 2, 3}, "^1": nil, "1,^1": {}, "3-1": nil, "1, 2": nil, "": nil, "1-99999": nil,
	} {
		if diff := cmp.Diff(want, cpusIn(set)); diff != "" {
			t.Errorf("%q: %s", set, diff)
		}
	}
}

func TestTuningMustFitTheVM(t *testing.T) {
	const onHost, node = `"placement_policy_host_ids": ["@1"], `, `"numa_nodes": [{"memory": 1073741824, `
	for manifest, want := range map[string]string{
		onHost + `"cpu_pinning": {"1": "2"}, "host_devices": ["usb_1_1"], ` + node + `"cpus": [0, 1], "host_nodes": [0]}]`: "",

		onHost + `"cpu_pinning": {"2": "2"}`:                                    "has vCPU 2, and the VM's are 0 to 1",
		onHost + `"cpu_pinning": {"01": "2"}`:                                   "must be the numbers of vCPUs",
		onHost + `"cpu_pinning": {"0": "2"}, "cpu_pinning_policy": "dedicated"`: "Remove cpu_pinning, or the policy",
		`"cpu_pinning": {"0": "2"}`:                                             "Set placement_policy_host_ids",
		`"host_devices": ["usb_1_1"]`:                                           "exactly that one",
		node + `"cpus": [2]}]`:                                                  "numa_nodes has vCPU 2",
		node + `"cpus": [0], "host_nodes": [0]}]`:                               "Set placement_policy_host_ids",
		node + `"cpus": [0]}, {"cpus": [1], "memory": 1048576}]`:                "more than memory",
		node + `"cpus": [0]}, {"cpus": [0], "memory": 1048576}]`:                "in two of numa_nodes",
		node + `"cpus": [0], "tune_mode": "preferred"}]`:                        "only for a VM with one node",
		`"hugepages": 1073741824, "memory": 1610612736`:                         "not a whole number of huge pages",
		`"hugepages": 0, "custom_properties": {"hugepages": "2048"}`:            "Remove the property",
		`"usb": true, "graphics": []`:                                           "takes USB from a headless VM",
	} {
		m, d := declared.Decode(object(t, baseState, manifest)), new(schema.Diagnostics)
		if validateTuning(m, d); !d.HasError() {
			validateTuningFit(m, d)
		}
		if got := append(*d, schema.Diagnostic{})[0].Detail; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", manifest, got, want)
		}
	}
}
