package northbound

import (
	"testing"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
)

func TestClaimsOfOnePlanClashOnOneRouterOrOneWire(t *testing.T) {
	run := lifecycle.Begin(nil)
	first := ovn.NAT{Type: ovn.DNAT, ExternalIP: "192.0.2.1", LogicalIP: "10.0.0.1"}
	rival := ovn.NAT{Type: ovn.DNAT, ExternalIP: "192.0.2.1", LogicalIP: "10.0.0.2"}
	for i, c := range []struct {
		router, segment string
		rule            ovn.NAT
		clashes         bool
	}{{"a", "x", first, false}, {"a", "x", first, false}, {"b", "y", rival, false}, {"a", "x", rival, true}, {"c", "x", rival, true}} {
		claim := planned{Claim{RouterID: c.router, Rules: []ovn.NAT{c.rule}}, c.segment}
		if _, reason := claim.enter(run); (reason != "") != c.clashes {
			t.Errorf("claim %d: got %q", i, reason)
		}
	}
}
