package qos

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestLimitsAreJudged(t *testing.T) {
	for config, want := range map[string]string{
		`"type": "cpu", "cpu_limit": 5`:     "",
		`"type": "cpu"`:                     "Missing limit",
		`"type": "storage", "cpu_limit": 5`: "Limit of another type",
		`"type": "storage", "max_iops": 5, "max_read_throughput": 1048576`: "",
		`"type": "storage", "max_iops": 5, "max_write_iops": 5`:            "Contradictory limits",
		`"type": "network", "inbound_average": 5, "inbound_peak": 5`:       "Missing limit",
		`"type": "hostnetwork", "outbound_average_realtime": 5`:            "Missing limit",

		`"type": "network", "outbound_average": 5, "outbound_peak": 5, "outbound_burst": 1`: "",
		`"type": "network", "outbound_average": 5, "outbound_peak": 4, "outbound_burst": 1`: "Contradictory limits",
	} {
		var d schema.Diagnostics
		validate(declared.Decode([]byte("{"+config+"}")), &d)
		var got string
		for _, refusal := range d {
			got += refusal.Summary
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}
