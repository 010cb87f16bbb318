package network

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestValidation(t *testing.T) {
	a := schema.SetOf([]string{"a"})
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"required where attached": {model{ClusterIDs: a, RequiredClusterIDs: a}, ""},
		"required elsewhere":      {model{RequiredClusterIDs: a}, "Required in a cluster that lacks it"},
		"isolated without VMs":    {model{PortIsolation: schema.Known(true), VMNetwork: schema.Known(false)}, "No ports to isolate"},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestSettingsComeBackFromTheirRequest(t *testing.T) {
	a, b, yes, no := schema.Known("a"), schema.Known("b"), schema.Known(true), schema.Known(false)
	for name, c := range map[string]struct {
		want model
	}{
		"tag 0": {model{Description: a, Comment: a, VLAN: schema.Known[int64](0), VMNetwork: yes, PortIsolation: yes}},
		"hosts": {model{Description: a, Comment: b, MTU: schema.Known[int64](9000), VMNetwork: no, PortIsolation: no}},
	} {
		got := fromEngine(new(toEngine(c.want)))
		if changed := declared.Changed(c.want, got); len(changed) > 0 {
			t.Errorf("%s: %s came back otherwise", name, changed)
		}
	}
}

func TestARemovedTagIsSentAsAnEmptyOne(t *testing.T) {
	if got := toEngine(model{VLAN: schema.Known(untagged)}).VLAN; got == nil || got.ID != nil {
		t.Errorf("got %v", got)
	}
}
