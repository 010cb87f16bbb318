package port

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestWarningsAboutSecurity(t *testing.T) {
	yes, no, groups := schema.Known(true), schema.Known(false), schema.SetOf([]string{"a"})
	for name, c := range map[string]struct {
		config Port
		want   string
	}{
		"learns":            {Port{MACLearning: yes}, "MAC learning lifts the anti-spoofing filter"},
		"learns, unsecured": {Port{MACLearning: yes, Secured: no}, ""},
		"groups":            {Port{GroupIDs: groups}, ""},
		"groups, unsecured": {Port{GroupIDs: groups, Secured: no}, "Security groups are not enforced"},
	} {
		var d schema.Diagnostics
		Warn(&d, NIC{}, Port{}, c.config)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestOnlyAConfiguredAddressFollowsANICToAnotherProfile(t *testing.T) {
	address := schema.Known(FixedIP{schema.Known("s"), schema.Known("10.0.0.1")})
	for name, c := range map[string]struct {
		config  Port
		profile schema.String
		want    schema.Value[FixedIP]
	}{
		"configured":      {Port{FixedIP: address}, schema.Known("p"), address},
		"only found":      {Port{}, schema.Known("p"), schema.Value[FixedIP]{}},
		"profile unknown": {Port{}, schema.Unknown[string](), schema.Unknown[FixedIP]()},
	} {
		if got := Rewired(schema.Known(c.config), schema.Known(Port{FixedIP: address}), c.profile).Get().FixedIP; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
