package acceptance

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

// oldEdge is the 1.x state of the router that buildSDN makes.
func oldEdge(s *handMadeSDN) foreignInstance {
	return foreign("zvirt_router.edge", `{"id": %q, "name": "edge", "status": "ACTIVE", "gateway": [{"network_id": %q,
		"external_fixed_ips": [{"ip_address": "198.51.100.2", "subnet_id": %q}], "gateway_chassis": [{"chassis_name": "host-02.example.com", "priority": 3}]}],
		"interface": [{"subnet_id": %q}], "nat_rule": [{"type": "dnat", "external_ip": "198.51.100.3", "logical_ip": "172.16.0.9"},
		{"type": "snat", "external_ip": "198.51.100.4", "logical_ip": "172.16.0.0/24"}]}`, s.edge, s.OuterNetwork, s.OuterSubnet, s.Subnets[0])
}

func TestRouterMigratedByHandImportsBeforeItPlans(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		s := buildSDN(t, w)
		writeForeignState(w, harness.Address, oldEdge(s), oldVM("zvirt_vm.web", handMadeRunningVM(w, "web"), "web", oldOneNIC))
		router := linuxVM("web", oneNIC) + resource("zvirt_router", "edge", `name = "edge"`,
			netGateway(s.OuterNetwork, s.OuterSubnet, "198.51.100.2", `{ chassis_name = "host-02.example.com", priority = 3 }`))
		untouched := watchEngine(t, w)
		w.Write(router)
		snat := s.edge + "/snat/198.51.100.4/172.16.0.0/24"
		w.PlansNothing().Says(s.edge+"/"+s.Subnets[0], s.edge+"/dnat/198.51.100.3/172.16.0.9", snat)

		w.Write(router + resource("zvirt_router_interface", "office", `router_id = zvirt_router.edge.id`, fmt.Sprintf("subnet_id = %q", s.Subnets[0])) +
			netRule("in", "dnat", "198.51.100.3", "172.16.0.9", `name = "web-in"`) + netRule("out", "snat", "198.51.100.4", "172.16.0.0/24"))
		w.Must("import", "zvirt_router_interface.office", s.edge+"/"+s.edgePort)
		w.Must("import", "zvirt_router_nat.in", s.edge+"/"+s.edgeDNAT)
		w.Must("import", "zvirt_router_nat.out", snat)
		w.PlansNothing().Omits("now resources")
		untouched()
	})
}
