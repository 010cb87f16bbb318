package hostnetwork

import (
	"testing"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/schema"
)

func TestAddressesAreJudged(t *testing.T) {
	given := func(protocol, address, gateway string) model {
		return model{Protocol: schema.NonZero(protocol), Address: schema.NonZero(address), Gateway: schema.NonZero(gateway)}
	}
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"static":            {given(static, "10.0.0.5/24", "10.0.0.1"), ""},
		"nothing":           {model{}, ""},
		"static, not known": {model{Protocol: schema.Known(static), Address: schema.Unknown[string]()}, ""},
		"no address":        {given(static, "", ""), "No address"},
		"no protocol":       {given("", "10.0.0.5/24", ""), "The address would not be used"},
		"far gateway":       {given(static, "10.0.0.5/24", "10.0.1.1"), "Gateway out of reach"},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		var got string
		for _, refusal := range d {
			got += refusal.Summary
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAHostsOwnSpellingOfAddressesIsNoDrift(t *testing.T) {
	var m model
	m.assign([]site.Assignment{
		{Method: static, IP: site.IP{Version: "v4", Address: "10.0.0.5", Netmask: "255.255.254.0"}},
		{Method: static, IP: site.IP{Version: "v6", Address: "fd00::5", Netmask: "64", Gateway: "::"}},
	})
	if m.Address.Get() != "10.0.0.5/23" || m.Address6.Get() != "fd00::5/64" || !m.Gateway.IsNull() || !m.Gateway6.IsNull() {
		t.Errorf("got %+v", m)
	}
}
