package vnicprofile

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestValidation(t *testing.T) {
	const refused = "Not possible with pass-through"
	yes := schema.Known(true)
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"bare":     {model{PassThrough: yes, Filter: schema.Known(noFilter)}, ""},
		"bridged":  {model{PortMirroring: yes, Filter: schema.Known("clean-traffic")}, ""},
		"mirrored": {model{PassThrough: yes, PortMirroring: yes}, refused},
		"limited":  {model{PassThrough: yes, QoSID: schema.Known("a")}, refused},
		"filtered": {model{PassThrough: yes, Filter: schema.Known("clean-traffic")}, refused},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
