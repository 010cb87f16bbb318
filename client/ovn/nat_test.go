package ovn_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/simulator/sdn"
)

func TestARuleChangesInPlace(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		must(t, at.db.SetGatewayChassis(t.Context(), at.router, []ovn.Chassis{{Name: "host-01.example.com"}}))
		before := at.Contents()
		for _, first := range everyType() {
			must(t, at.db.CreateNAT(t.Context(), at.router, first))
			must(t, at.db.CreateNAT(t.Context(), strings.ToUpper(at.router), first))
			for _, next := range append(everyType(), first) {
				next.ID, next.ExternalIP = first.ID, "192.168.0.99"
				if !ovn.ChangesInPlace(first.Type, next.Type) {
					same(t, true, at.db.UpdateNAT(t.Context(), at.router, next) != nil)
					continue
				}
				must(t, at.db.UpdateNAT(t.Context(), at.router, next))
				if next.Type == ovn.FloatingIP {
					next.PortID = at.vm
				}
				same(t, next, at.rule(t, first.ID))
				now := at.Contents()
				same(t, 1, len(now.NAT)+len(now.LoadBalancers))
			}
			must(t, at.db.DeleteNAT(t.Context(), at.router, first.ID))
			must(t, at.db.DeleteNAT(t.Context(), at.router, first.ID))
			same(t, before, at.Contents())
			same(t, true, errors.Is(at.db.UpdateNAT(t.Context(), at.router, first), client.ErrNotFound))
		}
	})
}

func TestRowsOfOthersAreReadAndKept(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		row := sdn.NAT{
			Type: "snat", ExternalIP: "192.168.0.9", LogicalIP: "10.0.0.7/24",
			Options: map[string]string{"add_route": "true"}, ExternalIDs: map[string]string{"owner": "ops"},
		}
		var err error
		row.UUID, err = at.InsertNAT(at.router, row)
		must(t, err)
		pool := sdn.LoadBalancer{Name: "pool", VIPs: map[string]string{"192.168.0.205:2222": "10.0.0.5:22,10.0.0.6:22"}}
		_, err = at.InsertLoadBalancer(pool, at.router)
		must(t, err)

		rules, err := at.db.NATRules(t.Context(), at.router)
		must(t, err)
		same(t, []ovn.NAT{{ID: row.UUID, Type: ovn.SNAT, ExternalIP: "192.168.0.9", LogicalIP: "10.0.0.7/24"}}, rules)

		conflict, ok := errors.AsType[*ovn.ConflictError](at.db.CreateNAT(t.Context(), at.router, everyType()[4]))
		same(t, true, ok && strings.Contains(conflict.With, `"pool"`))

		rules[0].Name, row.ExternalIDs["name"], row.ExternalIDs["zvirt_kind"] = "named", "named", "nat"
		must(t, at.db.UpdateNAT(t.Context(), at.router, rules[0]))
		same(t, []sdn.NAT{row}, at.Contents().NAT)
	})
}

func TestASharedLoadBalancerStaysForTheOtherRouter(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		other := at.Create("router", `{}`)
		dns := sdn.LoadBalancer{Name: "dns", Protocol: new("udp"), VIPs: map[string]string{"[fd00::1]:53": "[fd01::2]:5353"}}
		id, err := at.InsertLoadBalancer(dns, at.router, other)
		must(t, err)
		rule := ovn.NAT{
			ID: id, Name: "dns", Type: ovn.PAT, Protocol: "udp",
			ExternalIP: "fd00::1", ExternalPort: 53, LogicalIP: "fd01::2", LogicalPort: 5353,
		}
		same(t, rule, at.rule(t, id))
		rule.LogicalPort++
		same(t, true, at.db.UpdateNAT(t.Context(), at.router, rule) != nil)

		must(t, at.db.DeleteNAT(t.Context(), at.router, id))
		_, _, err = at.db.NATRule(t.Context(), at.router, id)
		same(t, true, errors.Is(err, client.ErrNotFound))
		same(t, 1, len(at.Contents().LoadBalancers))

		at.Do(http.MethodDelete, "routers/"+other, "null")
		must(t, at.db.DeleteNAT(t.Context(), other, id))
		same(t, 0, len(at.Contents().LoadBalancers))
	})
}

func TestAFloatingIPFollowsItsOwnTenantsPort(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		tenant(at.SDN, at.Create("router", `{}`))
		rule := everyType()[3]
		must(t, at.db.CreateNAT(t.Context(), at.router, rule))
		same(t, at.vm, at.rule(t, rule.ID).PortID)

		at.Do(http.MethodDelete, "ports/"+at.vm, "null")
		same(t, true, at.condition(t, rule.ID).Detached)
		same(t, true, errors.Is(at.db.UpdateNAT(t.Context(), at.router, rule), ovn.ErrNoPort))

		rule.PortID = newPort(at.SDN, at.inside, vmMAC, vmIP)
		must(t, at.db.UpdateNAT(t.Context(), at.router, rule))
		same(t, rule, at.rule(t, rule.ID))

		at.Do(http.MethodPut, "ports/"+rule.PortID, `{"port": {"fixed_ips": [{"ip_address": "10.0.0.101"}]}}`)
		same(t, false, at.condition(t, rule.ID).Detached)
		rule.PortID = newPort(at.SDN, at.inside, "56:6f:00:00:00:02", vmIP)
		same(t, true, at.condition(t, rule.ID).Detached)
		must(t, at.db.UpdateNAT(t.Context(), at.router, rule))
		same(t, rule, at.rule(t, rule.ID))
	})
}

// Each writer has a connection of its own, as separate runs of Terraform do.
func TestParallelWriters(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		var writers sync.WaitGroup
		results := make([]error, 20)
		for i := range results {
			db := connect(t, settingsOf(at.SDN))
			// Two writers want each address, one of them for a single port.
			rule := ovn.NAT{ID: ovn.NewID(), Type: ovn.DNAT, ExternalIP: fmt.Sprint("192.168.0.", 10+i/2), LogicalIP: vmIP}
			if i%2 == 1 {
				rule.Type, rule.Protocol, rule.ExternalPort, rule.LogicalPort = ovn.PAT, "tcp", 80, 80
			}
			writers.Go(func() { results[i] = db.CreateNAT(t.Context(), at.router, rule) })
		}
		writers.Wait()
		for i := 0; i < len(results); i += 2 {
			_, refused := errors.AsType[*ovn.ConflictError](errors.Join(results[i], results[i+1]))
			if !refused || results[i] != nil && results[i+1] != nil {
				t.Errorf("want one success and one conflict, got %v and %v", results[i], results[i+1])
			}
		}
		rules, err := at.db.NATRules(t.Context(), at.router)
		must(t, err)
		same(t, 10, len(rules))

		for i, rule := range rules {
			writers.Go(func() { results[i] = at.db.DeleteNAT(t.Context(), at.router, rule.ID) })
		}
		writers.Wait()
		must(t, errors.Join(results[:len(rules)]...))
		same(t, 0, len(at.Contents().NAT)+len(at.Contents().LoadBalancers))
	})
}

func TestGatewayChassis(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		for _, want := range [][]ovn.Chassis{{{"a", 0}}, {{"b", 20}, {"a", 10}}, {{"b", 20}, {"a", 10}}, {{"c", 5}, {"a", 0}}, nil} {
			must(t, at.db.SetGatewayChassis(t.Context(), at.router, want))
			got, err := at.db.Gateway(t.Context(), at.router)
			must(t, err)
			same(t, want, got.Chassis)
			same(t, len(want), len(at.Contents().Chassis))
		}
		one := []ovn.Chassis{{"a", 0}}
		same(t, true, at.db.SetGatewayChassis(t.Context(), at.router, append(one, one...)) != nil)
		same(t, true, at.db.SetGatewayChassis(t.Context(), at.Create("router", `{}`), one) != nil)
		same(t, true, errors.Is(at.db.SetGatewayChassis(t.Context(), ovn.NewID(), one), client.ErrNotFound))

		must(t, at.db.SetGatewayChassis(t.Context(), at.router, one))
		for _, router := range at.Contents().Routers {
			if router.ID == at.router {
				at.Do(http.MethodPut, "routers/"+at.router+"/remove_router_interface", `{"port_id": %q}`, router.GatewayPortID)
			}
		}
		same(t, 0, len(at.Contents().Chassis))
	})
}
