package sdn_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"terraform-provider-zvirt/client/sdn"
	simulated "terraform-provider-zvirt/simulator/sdn"
)

func TestNetworkKeepsAndChangesItsLink(t *testing.T) {
	w := newWorld(t)
	want := value(w.api.CreateNetwork(t.Context(), sdn.Network{Name: "ext", PhysicalNetwork: "uplink", VLAN: 100}))
	for _, change := range []func(){
		func() { want.Name = "сеть &name=<1>" }, func() { want.VLAN = 0 }, func() { want.MTU = 1500 }, func() { want.PhysicalNetwork = "" },
	} {
		change()
		w.same(want, value(w.api.UpdateNetwork(t.Context(), want)))
		w.same([]sdn.Network{want}, value(w.api.Networks(t.Context(), want.Name)))
		w.same(0, w.writesOf(func() { value(w.api.UpdateNetwork(t.Context(), want)) }))
	}
}

func TestSubnetChangesButDoesNotClear(t *testing.T) {
	w := newWorld(t)
	want := w.subnet("10.0.0")
	want.Name, want.DNSServer, want.GatewayIP = "app", "10.0.0.53", "10.0.0.254"
	w.same(want, value(w.api.UpdateSubnet(t.Context(), want)))

	cleared := want
	cleared.DNSServer = ""
	w.blames("dns_server", errorOf(w.api.UpdateSubnet(t.Context(), cleared)))

	value(w.api.AddInterface(t.Context(), value(w.api.CreateRouter(t.Context(), sdn.Router{})).ID, want.ID))
	want.GatewayIP = "10.0.0.1"
	w.is(sdn.ErrInUse, errorOf(w.api.UpdateSubnet(t.Context(), want)))
}

func TestGatewayAndRoutesChangeInPlace(t *testing.T) {
	onBoth(t, func(w *world) {
		first, second := w.subnet("192.168.0"), w.subnet("192.168.1")
		own, far := sdn.Route{"0.0.0.0/0", "10.0.0.9"}, sdn.Route{"172.20.0.0/16", "10.0.0.9"}
		id := value(w.api.CreateRouter(w.Context(), sdn.Router{Name: "edge", Routes: []sdn.Route{own, far}})).ID
		w.Do(http.MethodPut, "routers/"+id, `{"router": {"admin_state_up": false}}`)
		for _, step := range []struct {
			gateway    *sdn.Gateway
			routes     []sdn.Route
			defaultHop string
		}{
			{gatewayOn(first, "192.168.0.200"), []sdn.Route{far}, "192.168.0.1"},
			{gatewayOn(first, "192.168.0.200"), []sdn.Route{far, {"172.21.0.0/16", "10.0.0.8"}}, "192.168.0.1"},
			{gatewayOn(first, "192.168.0.201"), []sdn.Route{far}, "192.168.0.1"},
			{gatewayOn(second, "192.168.1.200"), []sdn.Route{far}, "192.168.1.1"},
			{nil, []sdn.Route{own, far}, "10.0.0.9"},
		} {
			want := sdn.Router{ID: id, Name: "renamed", Gateway: step.gateway, Routes: step.routes}
			w.same(want, value(w.api.UpdateRouter(w.Context(), want)))
			actual := w.Contents().Routers[0]
			w.same(simulated.Route{Destination: "0.0.0.0/0", NextHop: step.defaultHop}, actual.Routes[0])
			w.same(false, actual.Enabled)
			w.same(0, w.writesOf(func() { value(w.api.UpdateRouter(w.Context(), want)) }))
		}
	})
}

func TestARefusedGatewayLeavesTheOldOne(t *testing.T) {
	w := newWorld(t)
	outside := w.subnet("192.168.0")
	router := value(w.api.CreateRouter(t.Context(), sdn.Router{Gateway: gatewayOn(outside, "192.168.0.200")}))
	move := func(ip string) error {
		return errorOf(w.api.UpdateRouter(t.Context(), sdn.Router{ID: router.ID, Gateway: gatewayOn(outside, ip)}))
	}
	w.same(0, w.writesOf(func() {
		w.blames("ip_address", move("10.0.0.1"))
		w.is(sdn.ErrInUse, errorOf(w.api.CreateRouter(t.Context(), sdn.Router{Gateway: router.Gateway})))
	}))
	w.failWrite(2, refuse)
	w.same(true, move("192.168.0.201") != nil)
	w.same(router, value(w.api.Router(t.Context(), router.ID)))
}

func TestDeletionsThatWouldBreakOthersAreRefused(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	outside, inside, web, db := w.subnet("192.168.0"), w.subnet("10.0.0"), w.group("web"), w.group("db")
	router := value(w.api.CreateRouter(ctx, sdn.Router{Gateway: gatewayOn(outside, "192.168.0.200")}))
	leg := value(w.api.AddInterface(ctx, router.ID, inside.ID))
	rule := value(w.api.CreateRule(ctx, sdn.Rule{GroupID: db, Direction: "ingress", RemoteGroupID: web}))
	value(w.api.CreateRule(ctx, sdn.Rule{GroupID: web, Direction: "ingress", RemoteGroupID: web}))
	deletions := func() []error {
		return []error{
			w.api.DeleteRouter(ctx, router.ID), w.api.DeleteSubnet(ctx, outside.ID),
			w.api.DeleteNetwork(ctx, inside.NetworkID), w.api.DeleteSecurityGroup(ctx, strings.ToUpper(web)),
		}
	}
	w.same(0, w.writesOf(func() {
		for _, err := range deletions() {
			w.is(sdn.ErrInUse, err)
		}
		w.is(nil, w.api.RemoveInterface(ctx, router.ID, outside.ID))
	}))
	w.is(nil, w.api.RemoveInterface(ctx, router.ID, leg.ID))
	w.is(nil, w.api.DeleteRule(ctx, rule.ID))
	w.same(4, w.writesOf(func() { w.same(make([]error, 4), deletions()) }))
	w.same(make([]error, 4), deletions())
}

func TestTwentyInterfacesAndRulesInParallel(t *testing.T) {
	onBoth(t, func(w *world) {
		router, group := value(w.api.CreateRouter(w.Context(), sdn.Router{})), w.group("web")
		var work errgroup.Group
		for i := range 20 {
			work.Go(func() error {
				return errorOf(w.api.AddInterface(w.Context(), router.ID, w.subnet(fmt.Sprint("10.0.", i)).ID))
			})
			work.Go(func() error {
				return errorOf(w.api.CreateRule(w.Context(), sdn.Rule{GroupID: group, Direction: "ingress",
					Protocol: "tcp", PortMin: 80 + i, PortMax: 80 + i}))
			})
		}
		w.is(nil, work.Wait())
		w.same(20, len(value(w.api.Interfaces(w.Context(), router.ID))))
		w.same(22, len(w.Contents().Groups[0].Rules))
	})
}

func TestGroupAndRuleReadAsWritten(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	id := w.group("web")
	w.same("front", value(w.api.UpdateSecurityGroup(ctx, sdn.SecurityGroup{ID: id, Name: "web", Description: "front"})).Description)
	w.blames("description", errorOf(w.api.UpdateSecurityGroup(ctx, sdn.SecurityGroup{ID: id, Name: "web"})))

	want := sdn.Rule{GroupID: id, Direction: "ingress", Protocol: "udp", PortMin: 53, PortMax: 54, RemotePrefix: "fd00::/8"}
	want.ID, want.EtherType = value(w.api.CreateRule(ctx, want)).ID, "IPv6"
	w.same(want, value(w.api.Rule(ctx, want.ID)))
	w.is(sdn.ErrInUse, errorOf(w.api.CreateRule(ctx, want)))
}

func TestValidateNamesTheField(t *testing.T) {
	w := &world{T: t}
	hop := "10.0.0.9"
	for _, test := range []struct {
		field  string
		object interface{ Validate() error }
	}{
		{"mtu", sdn.Network{Name: "a", MTU: 5}},
		{"vlan_id", sdn.Network{Name: "a", PhysicalNetwork: "p", VLAN: 5000}},
		{"cidr", sdn.Subnet{CIDR: "10.0.0.5/24"}},
		{"gateway_ip", sdn.Subnet{CIDR: "10.0.0.0/24", GatewayIP: "10.0.1.1"}},
		{"gateway_ip", sdn.Subnet{CIDR: "10.0.0.0/24", GatewayIP: "10.0.0.255"}},
		{"dns_server", sdn.Subnet{CIDR: "10.0.0.0/24", DNSServer: "10.0.0.53,10.0.0.54"}},
		{"destination", sdn.Router{Routes: []sdn.Route{{"nonsense", hop}}}},
		{"destination", sdn.Router{Routes: []sdn.Route{{"1.1.1.1", hop}, {"1.1.1.1/32", hop}}}},
		{"destination", sdn.Router{Gateway: gatewayOn(sdn.Subnet{}, hop), Routes: []sdn.Route{{"0.0.0.0/0", hop}}}},
		{"nexthop", sdn.Router{Routes: []sdn.Route{{"fd00::/8", hop}}}},
		{"name", sdn.SecurityGroup{Name: "Default"}},
		{"direction", sdn.Rule{Direction: "sideways"}},
		{"protocol", sdn.Rule{Direction: "ingress", PortMin: 22, PortMax: 22}},
		{"port_range_min", sdn.Rule{Direction: "ingress", Protocol: "tcp", PortMin: 443, PortMax: 80}},
		{"port_range_max", sdn.Rule{Direction: "ingress", Protocol: "tcp", PortMin: 443}},
		{"port_range_max", sdn.Rule{Direction: "ingress", Protocol: "tcp", PortMin: 1, PortMax: 70000}},
		{"remote_ip_prefix", sdn.Rule{Direction: "ingress", RemotePrefix: "10.0.0.0/8 || ip4"}},
	} {
		w.blames(test.field, test.object.Validate())
	}
	w.is(nil, sdn.Rule{Direction: "ingress", Protocol: "icmp", PortMin: 8}.Validate())
}
