package role

import (
	"testing"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/schema"
)

func TestPermitsAreJudged(t *testing.T) {
	known := map[string]access.Permit{
		login: {Name: login}, "run_vm": {Name: "run_vm"}, "create_host": {Name: "create_host", Administrative: true},
	}
	for config, want := range map[string]string{
		`"administrative": false, "permits": ["login", "run_vm"]`:      "",
		`"administrative": true, "permits": ["login", "create_host"]`:  "",
		`"administrative": false, "permits": ["login", "create_host"]`: "Permit of an administrator",
		`"administrative": false, "permits": ["login", "fly"]`:         "Unknown permit",
		`"administrative": false, "permits": ["run_vm"]`:               "Role without login",
	} {
		var d schema.Diagnostics
		judgePermits(declared.Decode([]byte("{"+config+"}")), known, &d)
		var got string
		for _, finding := range d {
			got += finding.Summary
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}
