package nat

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const id = "0a1b2c3d-0000-4000-8000-00000000000a"

func TestANewLogicalIPReplacesOnlyAnOutboundRule(t *testing.T) {
	rule := func(kind, ip string) model {
		external := schema.Known("192.0.2.1")
		return model{RouterID: schema.Known(id), Type: schema.Known(kind), ExternalIP: external, LogicalIP: schema.Known(ip)}
	}
	for name, c := range map[string]struct {
		prior, config model
		want          string
	}{
		"inbound":    {rule("dnat", "10.0.0.1"), rule("dnat", "10.0.0.2"), ""},
		"outbound":   {rule("snat", "10.0.0.1"), rule("snat", "10.0.0.2"), "logical_ip"},
		"type alone": {rule("snat", "10.0.0.1"), rule("nat", "10.0.0.1"), ""},
	} {
		var d schema.Diagnostics
		_, replacing := Resource.PlanChange(t.Context(), nil, declared.Store(c.config), lifecycle.State{Data: declared.Store(c.prior)}, &d)
		if got := strings.Join(replacing.Names(), " "); got != c.want || len(d) > 0 {
			t.Errorf("%s: replaced for %q, with %v", name, got, d)
		}
	}
}

func TestWhatARuleAnswersToInAnImport(t *testing.T) {
	rule := ovn.NAT{ID: id, Name: "out", Type: ovn.SNAT, ExternalIP: "192.0.2.1", LogicalIP: "10.0.0.0/24"}
	for key, want := range map[string]bool{
		strings.ToUpper(id): true, "out": true, "SNAT/192.0.2.1/10.0.0.7/24": true, "OUT": false, "dnat/192.0.2.1/10.0.0.0/24": false,
	} {
		if answersTo(rule, key) != want {
			t.Errorf("%s: want %t", key, want)
		}
	}
}
