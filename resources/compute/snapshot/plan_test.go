package snapshot

import (
	"testing"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const id = "0a1b2c3d-0000-4000-8000-00000000000a"

func TestAnEditWarnsOfTheLoss(t *testing.T) {
	taken := model{VMID: schema.Known(id), Description: schema.Known("a"), Memory: schema.Known(false)}
	for name, c := range map[string]struct {
		prior, config model
		want          string
	}{
		"unchanged":      {taken, taken, ""},
		"described anew": {taken, model{VMID: schema.Known(id), Description: schema.Known("b")}, "A point in time will be lost"},
		"of another VM":  {taken, model{VMID: schema.Known("1" + id[1:]), Description: schema.Known("a")}, ""},
		"of an unknown VM": {taken, model{VMID: schema.Unknown[string](), Description: schema.Known("a")},
			"Replaced for a value that is not known yet"},
	} {
		var d schema.Diagnostics
		Resource.PlanChange(t.Context(), nil, declared.Store(c.config), lifecycle.State{Data: declared.Store(c.prior)}, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
