package live

import (
	"maps"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
)

func TestUnannouncedChangesAreFound(t *testing.T) {
	was := sighting{
		state: cases.View{"description": "a", "initialization.user_name": "u", "nic.nic1.mac": "1", "nic.nic2.mac": "2"},
		vm: cases.View{"status": "up", "start_time": "1", "description": "a", "initialization/user_name": "u",
			"initialization/root_password": "******", "nics/nic1/mac/address": "1", "nics/nic2/mac/address": "2"},
	}
	for name, c := range map[string]struct {
		state, vm cases.View
		announced bool
		want      string
	}{
		"planned":           {state: cases.View{"description": "b"}, vm: cases.View{"description": "b"}},
		"not planned":       {vm: cases.View{"description": "b"}, want: "description went"},
		"has no attribute":  {vm: cases.View{"usb/enabled": "true"}, want: "usb/enabled went"},
		"announced restart": {vm: cases.View{"start_time": "2"}, announced: true},
		"surprise restart":  {vm: cases.View{"start_time": "2"}, want: "restarted: true"},
		"missing restart":   {announced: true, want: "restarted: false"},
		"stopped":           {vm: cases.View{"status": "down"}, want: "status went"},
		"lost password": {state: cases.View{"initialization.user_name": "v"},
			vm: cases.View{"initialization/user_name": "v", "initialization/root_password": ""}, want: "root_password went"},
		"another NIC": {state: cases.View{"nic.nic1.mac": "3"}, vm: cases.View{"nics/nic2/mac/address": "3"},
			want: "nics/nic2/mac/address went"},
	} {
		now := sighting{state: maps.Clone(was.state), vm: maps.Clone(was.vm)}
		maps.Copy(now.state, c.state)
		maps.Copy(now.vm, c.vm)
		got := strings.Join(unannounced(was, now, c.announced, false), "\n")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
