package ovn_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/simulator/sdn"
)

func web(ip string, members ...string) ovn.Balancer {
	balancer := ovn.Balancer{ID: ovn.NewID(), Name: "web", Protocol: "tcp", Endpoint: ovn.Endpoint{IP: ip, Port: 80}}
	for _, member := range members {
		balancer.Members = append(balancer.Members, ovn.Endpoint{IP: member, Port: 8080})
	}
	return balancer
}

func (at *site) network(id string) sdn.Network {
	networks := at.Contents().Networks
	return networks[slices.IndexFunc(networks, func(n sdn.Network) bool { return n.ID == id })]
}

func (at *site) balancer(t *testing.T, id string) (ovn.Balancer, []string) {
	t.Helper()
	balancer, condition, err := at.db.Balancer(t.Context(), at.router, id)
	must(t, err)
	return balancer, condition.Defects
}

func TestABalancerReadsAsWrittenAndLeavesNothing(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		first, second := web("10.0.0.50", vmIP), web("192.168.0.210", vmIP, "10.0.0.254")
		first.HealthCheck = &ovn.HealthCheck{Interval: 2, Timeout: 1, Successes: 4, Failures: 5, Sources: []string{}}
		second.HealthCheck, second.Affinity = first.HealthCheck, true
		newPort(at.SDN, at.inside, "56:6f:00:00:00:02", "10.0.0.254")
		for _, balancer := range []ovn.Balancer{first, second} {
			must(t, at.db.CreateBalancer(t.Context(), at.router, balancer))
			read, defects := at.balancer(t, balancer.ID)
			same(t, balancer, read)
			same(t, nil, defects)
		}
		same(t, "10.0.0.253 10.0.0.50", at.network(at.inside).Reserved)
		same(t, 2, len(at.network(at.inside).LoadBalancers))
		rules, err := at.db.NATRules(t.Context(), at.router)
		must(t, err)
		same(t, nil, rules)

		must(t, at.db.DeleteBalancer(t.Context(), at.router, first.ID))
		same(t, "10.0.0.253", at.network(at.inside).Reserved)
		second.HealthCheck, second.Affinity, second.Members, second.Name = nil, false, nil, "renamed"
		must(t, at.db.UpdateBalancer(t.Context(), at.router, second))
		read, _ := at.balancer(t, second.ID)
		same(t, second, read)
		left := at.Contents()
		same(t, []any{"", "web", 0}, []any{at.network(at.inside).Reserved, left.LoadBalancers[0].Name, len(left.HealthChecks)})
		must(t, at.db.DeleteBalancer(t.Context(), at.router, second.ID))
		same(t, 0, len(at.network(at.inside).LoadBalancers)+len(at.Contents().LoadBalancers))
	})
}

func TestABalancerFollowsPortsAndInterfaces(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		balancer := web("192.168.0.210", vmIP)
		balancer.HealthCheck = &ovn.HealthCheck{Interval: 5, Timeout: 3, Successes: 1, Failures: 1, Sources: []string{"10.0.0.9"}}
		must(t, at.db.CreateBalancer(t.Context(), at.router, balancer))
		at.Do(http.MethodDelete, "ports/"+at.vm, "{}")
		successor := newPort(at.SDN, at.inside, vmMAC, vmIP)
		late := at.Create("network", `{"name": "late"}`)
		at.Do(http.MethodPut, "routers/"+at.router+"/add_router_interface", `{"subnet_id": %q}`,
			at.Create("subnet", `{"network_id": %q, "cidr": "10.0.1.0/24", "ip_version": 4, "gateway_ip": "10.0.1.1"}`, late))
		_, defects := at.balancer(t, balancer.ID)
		same(t, 2, len(defects))

		clashes, err := at.db.Rewire(t.Context(), at.inside)
		must(t, err)
		same(t, nil, clashes)
		_, defects = at.balancer(t, balancer.ID)
		same(t, nil, defects)
		same(t, map[string]string{vmIP: successor + ":10.0.0.9"}, at.Contents().LoadBalancers[0].Mappings)
		same(t, []string{balancer.ID}, at.network(late).LoadBalancers)
	})
}

func TestAnAddressThatWouldClashIsRefused(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		// Another tenant has an external network of its own, on the same wire.
		outside := at.Create("network", `{"name": "theirs", "provider:network_type": "flat", "provider:physical_network": "uplink"}`)
		other := at.Create("router", `{"external_gateway_info": {"network_id": %q, "enable_snat": false,
			"external_fixed_ips": [{"subnet_id": %q, "ip_address": "192.168.0.100"}]}}`, outside,
			at.Create("subnet", `{"network_id": %q, "cidr": "192.168.0.0/24", "ip_version": 4, "gateway_ip": "192.168.0.1"}`, outside))
		tenant(at.SDN, other)
		must(t, at.db.CreateNAT(t.Context(), other, ovn.NAT{ID: ovn.NewID(), Type: ovn.SNAT, ExternalIP: "192.168.0.101", LogicalIP: vmIP}))
		must(t, at.db.CreateBalancer(t.Context(), other, web("10.0.0.50", vmIP)))
		newPort(at.SDN, at.outside, "56:6f:00:00:00:03", "192.168.0.102")
		newPort(at.SDN, at.inside, "56:6f:00:00:00:04", "10.0.0.7")
		must(t, at.db.CreateNAT(t.Context(), at.router,
			ovn.NAT{ID: ovn.NewID(), Type: ovn.FloatingIP, ExternalIP: "192.168.0.220", LogicalIP: "10.0.0.7"}))
		before := at.Contents()
		for with, balancer := range map[string]ovn.Balancer{
			"the gateway_ip of subnet": web("192.168.0.1", vmIP), "with router " + other: web("192.168.0.100", vmIP),
			"of router " + other: web("192.168.0.101", vmIP), "with port": web("192.168.0.102", vmIP),
			"answer for 10.0.0.7": web("10.0.0.7", vmIP), "the replies of 10.0.0.7": web("192.168.0.210", vmIP, "10.0.0.7"),
		} {
			err := at.db.CreateBalancer(t.Context(), at.router, balancer)
			if !errors.Is(err, ovn.ErrConflict) || !strings.Contains(err.Error(), with) {
				t.Errorf("%s: got %v", with, err)
			}
		}
		probing := web("192.168.0.210", vmIP)
		probing.HealthCheck = &ovn.HealthCheck{Sources: []string{"10.0.0.7"}}
		_, invalid := errors.AsType[*client.InvalidError](at.db.CreateBalancer(t.Context(), at.router, probing))
		same(t, true, invalid)
		same(t, before, at.Contents())

		for _, free := range []string{"192.168.0.200", "192.168.0.210", "10.0.0.50"} {
			must(t, at.db.CreateBalancer(t.Context(), at.router, web(free, vmIP)))
		}
		for ip, want := range map[string]int{"192.168.0.101": 1, "192.168.0.103": 0} {
			takers, err := at.db.Takers(t.Context(), at.outside, ip, at.router)
			must(t, err)
			same(t, want, len(takers))
		}
	})
}

func TestRoutersMayShareAnInsideAddressBeforeTheirInterfaces(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		other := at.Create("router", `{"external_gateway_info": {"network_id": %q, "enable_snat": false,
			"external_fixed_ips": [{"subnet_id": %q, "ip_address": "192.168.0.100"}]}}`, at.outside, at.uplink)
		for _, router := range []string{at.router, other} {
			must(t, at.db.CreateBalancer(t.Context(), router, web("10.0.7.50", "10.0.7.100")))
		}
		must(t, at.db.CreateBalancer(t.Context(), at.router, web("192.168.0.210", vmIP)))
		same(t, true, errors.Is(at.db.CreateBalancer(t.Context(), other, web("192.168.0.210", vmIP)), ovn.ErrConflict))
	})
}
