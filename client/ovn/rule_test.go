package ovn_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
)

// parse reads "TYPE EXTERNAL LOGICAL [PROTOCOL EXTERNAL_PORT LOGICAL_PORT]".
func parse(text string) (rule ovn.NAT) {
	_, _ = fmt.Fscan(strings.NewReader(text),
		&rule.Type, &rule.ExternalIP, &rule.LogicalIP, &rule.Protocol, &rule.ExternalPort, &rule.LogicalPort)
	return rule
}

func TestConflict(t *testing.T) {
	for _, test := range []struct {
		a, b     string
		conflict bool
	}{
		{"dnat 1.1.1.1 10.0.0.1", "dnat 1.1.1.1 10.0.0.2", true},
		{"dnat fd00::1 fd01::1", "dnat FD00:0::1 fd01::2", true},
		{"dnat 1.1.1.1 10.0.0.1", "dnat 1.1.1.2 10.0.0.1", false},
		{"dnat 1.1.1.1 10.0.0.1", "snat 1.1.1.1 10.0.0.1", false},
		{"dnat 1.1.1.1 10.0.0.1", "pat 1.1.1.1 10.0.0.2 tcp 80 80", true},
		{"snat 1.1.1.1 10.0.0.0/24", "snat 1.1.1.1 10.0.1.0/24", false},
		{"snat 1.1.1.1 10.0.0.0/16", "snat 1.1.1.2 10.0.1.0/24", true},
		{"snat 1.1.1.1 10.0.0.0/24", "pat 1.1.1.1 10.0.0.2 tcp 80 80", false},
		{"snat 1.1.1.1 10.0.0.0/24", "fip 1.1.1.2 10.0.0.2", false},
		{"snat 1.1.1.1 10.0.0.2/32", "fip 1.1.1.2 10.0.0.2", true},
		{"snat 1.1.1.1 10.0.1.0/24", "nat 1.1.1.1 10.0.0.2", true},
		{"nat 1.1.1.1 10.0.0.2", "fip 1.1.1.2 10.0.0.2", true},
		{"nat 1.1.1.1 10.0.0.1", "fip 1.1.1.2 10.0.0.2", false},
		{"pat 1.1.1.1 10.0.0.1 tcp 80 80", "pat 1.1.1.1 10.0.0.2 tcp 80 81", true},
		{"pat 1.1.1.1 10.0.0.1 tcp 80 80", "pat 1.1.1.1 10.0.0.1 udp 80 80", false},
		{"pat 1.1.1.1 10.0.0.1 tcp 80 80", "pat 1.1.1.1 10.0.0.1 tcp 81 80", false},
		{"snat junk junk", "snat junk junk", false},
	} {
		a, b := parse(test.a), parse(test.b)
		if (ovn.Conflict(a, b) != "") != test.conflict || (ovn.Conflict(b, a) != "") != test.conflict {
			t.Errorf("%s with %s: want conflict %t either way round", test.a, test.b, test.conflict)
		}
	}
}

func TestValidateNamesTheField(t *testing.T) {
	for text, field := range map[string]string{
		"snat 1.1.1.1 10.0.0.0/24":          "",
		"pat fd00::1 fd01::1 udp 53 53":     "",
		"DNAT 1.1.1.1 10.0.0.1":             "type",
		"snat 1.1.1.0/24 10.0.0.1":          "external_ip",
		"dnat fe80::1%eth0 fd01::1":         "external_ip",
		"dnat 1.1.1.1 10.0.0.0/24":          "logical_ip",
		"dnat 1.1.1.1 fd01::1":              "logical_ip",
		"dnat 1.1.1.1 10.0.0.1 tcp":         "protocol",
		"pat 1.1.1.1 10.0.0.1 icmp 1 1":     "protocol",
		"pat 1.1.1.1 10.0.0.1 tcp 70000 22": "external_port",
		"pat 1.1.1.1 10.0.0.1 tcp 22":       "logical_port",
	} {
		got := ""
		if invalid, ok := errors.AsType[*client.InvalidError](parse(text).Validate()); ok {
			got = invalid.Field
		}
		if got != field {
			t.Errorf("%s: blamed %q, want %q", text, got, field)
		}
	}
}
