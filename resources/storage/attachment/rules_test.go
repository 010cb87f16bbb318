package attachment

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestNeedsDown(t *testing.T) {
	yes, no := schema.Known(true), schema.Known(false)
	on := func(bus string) *Settings { return &Settings{Interface: schema.Known(bus), Active: yes} }
	for name, c := range map[string]struct {
		have, next *Settings
		want       bool
	}{
		"plug":                    {nil, on("virtio"), false},
		"plug on SATA":            {nil, on("sata"), true},
		"attach inactive on SATA": {nil, &Settings{Interface: schema.Known("sata"), Active: no}, false},
		"unplug":                  {on("virtio_scsi"), nil, false},
		"unplug from IDE":         {on("ide"), nil, true},
		"unplug the boot disk":    {&Settings{Interface: schema.Known("virtio"), Active: yes, Bootable: yes}, nil, true},
		"unchanged":               {on("sata"), &Settings{}, false},
		"change while active":     {on("virtio"), &Settings{ReadOnly: yes}, true},
		"change and unplug":       {on("virtio"), &Settings{ReadOnly: yes, Active: no}, false},
	} {
		if got := NeedsDown(c.have, c.next); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestReadOnlyNeedsItsBus(t *testing.T) {
	for name, c := range map[string]struct {
		config Settings
		want   string
	}{
		"VirtIO": {Settings{Interface: schema.Known("virtio"), ReadOnly: schema.Known(true)}, ""},
		"SATA":   {Settings{Interface: schema.Known("sata"), ReadOnly: schema.Known(true)}, "Impossible attachment"},
	} {
		var d schema.Diagnostics
		c.config.Validate(&d, nil)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
