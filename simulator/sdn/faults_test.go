package sdn_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/simulator/sdn"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

func expect[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

// refusal is the status with which a call is refused, or 0.
func refusal(s *sdntest.SDN, method, path, body string) int {
	if fault, ok := errors.AsType[*sdn.Fault](s.Call(method, path, json.RawMessage(body), nil)); ok {
		return fault.Code
	}
	return 0
}

func routedNetwork(s *sdntest.SDN) (network, subnet string) {
	network = s.Create("network", `{"name": "app"}`)
	return network, s.Create("subnet", `{"network_id": %q, "cidr": "10.0.0.0/24", "ip_version": 4, "gateway_ip": "10.0.0.1"}`, network)
}

func TestOnlyTheConfiguredUserGetsIn(t *testing.T) {
	s := sdntest.Start(t, nil)
	for token, want := range map[string]int{"": 403, "expired": 401, "token-of-dev@internal": 403, "token-of-" + sdntest.Admin: 200} {
		status, _ := send(t, s, http.MethodGet, s.URL+"/v2.0/networks", token, "")
		expect(t, want, status)
	}
}

func TestPortFaults(t *testing.T) {
	sdntest.OnBoth(t, func(t *testing.T, s *sdntest.SDN) {
		network, _ := routedNetwork(s)
		group := s.Create("security_group", `{"name": "web"}`)
		fixed := `"fixed_ips": [{"ip_address": "10.0.0.100"}]`
		path := "ports/" + s.Create("port", `{"network_id": %q, "security_groups": [%q], %s}`, network, group, fixed)
		port := func() sdn.Port { return s.Contents().Ports[0] }
		expect(t, 2, len(port().Groups)) // Default applies unseen.

		expect(t, 400, refusal(s, http.MethodPut, path, `{"port": {"name": "half", `+fixed+`}}`))
		expect(t, "half", port().Name)

		s.Do(http.MethodPut, path, `{"port": {}}`)
		if s.OVN != nil {
			s.OVN.Sync()
		}
		expect(t, "10.0.0.2", port().IP)
	})
}

func TestDeletingAGatewaysSubnetBreaksListing(t *testing.T) {
	s := sdntest.Start(t, nil)
	network, subnet := routedNetwork(s)
	s.Create("router", `{"external_gateway_info": {"network_id": %q, "enable_snat": false,
		"external_fixed_ips": [{"subnet_id": %q, "ip_address": "10.0.0.200"}]}}`, network, subnet)
	expect(t, 0, refusal(s, http.MethodGet, "routers", "null"))
	s.Do(http.MethodDelete, "subnets/"+subnet, "null")
	expect(t, 500, refusal(s, http.MethodGet, "routers", "null"))
}

func TestPortsWithoutAProtocolAllowEverything(t *testing.T) {
	s := sdntest.Start(t, nil)
	group := s.Create("security_group", `{"name": "web"}`)
	rule := fmt.Sprintf(`{"security_group_id": %q, "direction": "ingress"`, group)
	s.Create("security_group_rule", `%s, "port_range_min": 22, "port_range_max": 22}`, rule)
	// The rule that allows everything is now a duplicate.
	expect(t, 400, refusal(s, http.MethodPost, "security-group-rules", `{"security_group_rule": `+rule+`}}`))
}

func TestARouterTakesItsNATAlongAndLeavesItsLoadBalancers(t *testing.T) {
	sdntest.OnBoth(t, func(t *testing.T, s *sdntest.SDN) {
		expect(t, sdn.Snapshot{}, s.Contents())
		router := s.Create("router", `{}`)
		_, natErr := s.InsertNAT(router, sdn.NAT{Type: "dnat", ExternalIP: "192.168.0.201", LogicalIP: "10.0.0.100"})
		_, balancerErr := s.InsertLoadBalancer(sdn.LoadBalancer{Name: "ssh"}, router)
		expect(t, nil, errors.Join(natErr, balancerErr))
		expect(t, 1, len(s.Contents().Routers[0].NAT))
		s.Do(http.MethodDelete, "routers/"+router, "null")
		expect(t, []int{0, 1}, []int{len(s.Contents().NAT), len(s.Contents().LoadBalancers)})
	})
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		sdntest.Start(b, nil).Close()
	}
}
