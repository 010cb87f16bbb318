package network

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestValidation(t *testing.T) {
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"tag on a link": {model{VLAN: schema.Known[int64](5), PhysicalNetwork: schema.Known("up")}, ""},
		"tag alone":     {model{VLAN: schema.Known[int64](5)}, "Invalid value for vlan_id"},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestSettingsComeBackFromTheirRequest(t *testing.T) {
	for name, c := range map[string]struct {
		want model
	}{
		"overlay": {model{Name: schema.Known("a")}},
		"linked":  {model{Name: schema.Known("a"), PhysicalNetwork: schema.Known("up"), VLAN: schema.Known[int64](5)}},
		"tuned":   {model{Name: schema.Known("a"), MTU: schema.Known[int64](1400), PortSecurity: schema.Known(false)}},
	} {
		got := fromSDN(c.want.toSDN(""))
		if changed := declared.Changed(c.want, got); len(changed) > 0 {
			t.Errorf("%s: %s came back otherwise", name, changed)
		}
	}
}
