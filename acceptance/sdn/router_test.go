package sdn

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/sdn"
)

const (
	host1   = `{ chassis_name = "host-01.example.com", priority = 0 }`
	host2   = `{ chassis_name = "host-02.example.com", priority = 10 }`
	forward = "protocol = \"tcp\"\nexternal_port = 2222\nlogical_port = 22"
)

func edgeRouter(lines ...string) string {
	return tf.Resource("zvirt_router", "edge", append(lines, `name = "edge"`)...)
}

func TestRouterGatewayChangesInPlace(t *testing.T) {
	w := harness.New(t)
	network, subnet := byhand.Subnet(t, w.Sim, "outside", "192.168.0")
	w.Baseline()
	const route = `routes = [{ destination = "172.20.0.0/16", nexthop = "192.168.0.9" }]`
	summary := func() []any {
		router := w.Router("edge")
		return []any{router.ID, router.GatewayIP, len(router.Chassis), len(router.Routes)}
	}

	w.Apply(edgeRouter())
	id := w.ID("zvirt_router.edge")
	harness.Equal(t, "connections to OVN", w.Sim.SDN.NorthboundConnections(), 0)

	w.Apply(edgeRouter(tf.Gateway(strings.ToUpper(network), subnet, "192.168.0.200", host1), route))
	harness.Equal(t, "with a gateway", summary(), []any{id, "192.168.0.200", 1, 2})
	harness.Equal(t, "connected to OVN", w.Sim.SDN.NorthboundConnections() > 0, true)
	harness.Equal(t, "length of the MAC", len(w.Attr("zvirt_router.edge", "gateway.mac_address")), 17)

	w.Apply(edgeRouter(tf.Gateway(network, subnet, "192.168.0.201", host1), route))
	harness.Equal(t, "moved", summary(), []any{id, "192.168.0.201", 1, 2})
	harness.Equal(t, "ip", w.Attr("zvirt_router.edge", "gateway.ip"), "192.168.0.201")

	port := w.Router("edge").GatewayPortID
	w.Apply(edgeRouter(tf.Gateway(network, subnet, "192.168.0.201", host2+","+host1))).Omits("known after apply")
	harness.Equal(t, "with two hosts and only the default route", summary(), []any{id, "192.168.0.201", 2, 1})
	harness.Equal(t, "gateway's port", w.Router("edge").GatewayPortID, port)

	w.PlanFails(edgeRouter(tf.Gateway(network, subnet, "192.168.1.5", host1))).Says("192.168.1.5 is outside the subnet 192.168.0.0/24")

	w.Sim.Inject(simulator.Fault{Times: 1, Refuse: &simulator.Response{Status: http.StatusBadRequest},
		Match: simulator.Match{Func: func(r simulator.Request) bool { return strings.Contains(r.Body, "192.168.0.202") }}})
	w.ApplyFails(edgeRouter(tf.Gateway(network, subnet, "192.168.0.202", host1)))
	harness.Equal(t, "after a refused move", summary(), []any{id, "192.168.0.201", 2, 1})

	w.Apply(edgeRouter())
	harness.Equal(t, "without a gateway", summary(), []any{id, "", 0, 0})
	w.Destroy()
}

func TestTwentyInterfacesAndRulesOnOneRouter(t *testing.T) {
	w := harness.New(t)
	manifest, want := edgeRouter(), []string(nil)
	for i := range 20 {
		_, subnet := byhand.Subnet(t, w.Sim, fmt.Sprint("net", i), fmt.Sprint("10.0.", i))
		manifest += tf.Resource("zvirt_router_interface", fmt.Sprint("i", i),
			"router_id = zvirt_router.edge.id", fmt.Sprintf("subnet_id = %q", subnet)) +
			tf.NATRule(fmt.Sprint("r", i), "snat", "192.168.0.200", fmt.Sprintf("10.0.%d.0/24", i))
		want = append(want, fmt.Sprintf("snat 192.168.0.200 10.0.%d.0/24 ", i))
	}
	w.Baseline()
	w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Func: func(r simulator.Request) bool { return r.SDN && harness.IsWrite(r) }}, LoseReply: true, Times: 3,
	})
	w.Apply(manifest, "-parallelism=40")
	slices.Sort(want)
	harness.Equal(t, "rules", translations(w.Router("edge")), want)
	harness.Equal(t, "routers and ports", []int{len(w.SDN().Routers), len(w.SDN().Ports)}, []int{1, 20})
	w.Destroy()
}

func TestNATRulesChangeAndConflictsAreRefused(t *testing.T) {
	w := harness.New(t)
	w.Apply(edgeRouter() + tf.NATRule("a", "dnat", "192.168.0.201", "10.0.0.100", `name = "приложение"`) +
		tf.NATRule("b", "nat", "192.168.0.202", "10.0.0.2"))
	a, b := w.ID("zvirt_router_nat.a"), w.ID("zvirt_router_nat.b")
	harness.Equal(t, "rules", translations(w.Router("edge")),
		[]string{"dnat 192.168.0.201 10.0.0.100 приложение", "dnat_and_snat 192.168.0.202 10.0.0.2 "})

	kept := edgeRouter() + tf.NATRule("a", "snat", "192.168.0.201", "10.0.0.0/24") +
		tf.NATRule("b", "pat", "192.168.0.202", "10.0.0.2", forward, `name = "ssh"`)
	w.Apply(kept).Omits("May be refused")
	changed := []string{"snat 192.168.0.201 10.0.0.0/24 ", "tcp map[192.168.0.202:2222:10.0.0.2:22] ssh"}
	harness.Equal(t, "changed rules", translations(w.Router("edge")), changed)
	harness.Equal(t, "ids kept", []bool{w.ID("zvirt_router_nat.a") == a, w.ID("zvirt_router_nat.b") == b}, []bool{true, false})

	w.PlanFails(kept+tf.NATRule("c", "dnat", "192.168.0.205", "10.0.0.5")+tf.NATRule("d", "dnat", "192.168.0.205", "10.0.0.6")).
		Says("Conflicting NAT rules", "both take traffic that arrives for 192.168.0.205")
	w.PlanFails(kept+tf.NATRule("c", "dnat", "192.168.0.205", "10.0.0.0/24")+tf.NATRule("d", "pat", "192.168.0.206", "10.0.0.6")).
		Says("only snat takes a range", "protocol must be tcp, udp or sctp")
	w.ApplyFails(kept+tf.NATRule("c", "snat", "192.168.0.205", "10.0.0.128/25")+
		tf.NATRule("d", "pat", "192.168.0.202", "10.0.0.2", forward)+
		tf.NATRule("e", "fip", "192.168.0.207", "10.9.0.7", tf.Timeout("create", harness.Seconds(1)))).
		Omits(`rule ""`).Says("May be refused", "10.0.0.128/25 overlaps 10.0.0.0/24. Change one of the two",
		"it already exists as", "no VM port behind the router has that address")
	harness.Equal(t, "rules after the refusals", translations(w.Router("edge")), changed)
	harness.Equal(t, "resources in state", len(w.State()), 3)
	w.Destroy()
}

func TestNATRulesShiftAndSwap(t *testing.T) {
	w := harness.New(t)
	rules := func(first int, sources string) string {
		return edgeRouter() + tf.NATRule("in", "dnat", fmt.Sprintf("192.168.0.${count.index + %d}", first),
			fmt.Sprintf("10.0.0.${count.index + %d}", first), fmt.Sprint("count = ", 21-first)) +
			tf.NATRule("out", "snat", "192.168.0.20${count.index}", "10.0.${"+sources+"[count.index]}.0/24", "count = 2")
	}
	w.Write(rules(1, "[1, 2]"))
	w.Must("apply", "-auto-approve")
	w.Apply(rules(2, "[2, 1]"))
	want := []string{"snat 192.168.0.200 10.0.2.0/24 ", "snat 192.168.0.201 10.0.1.0/24 "}
	for i := 2; i <= 20; i++ {
		want = append(want, fmt.Sprintf("dnat 192.168.0.%d 10.0.0.%[1]d ", i))
	}
	slices.Sort(want)
	harness.Equal(t, "rules", translations(w.Router("edge")), want)
}

func TestNATRulesOfARouterThatOVNLacks(t *testing.T) {
	w := harness.New(t)
	manifest := edgeRouter() + tf.NATRule("a", "pat", "192.168.0.202", "10.0.0.2", forward) +
		tf.NATRule("b", "dnat", "192.168.0.201", "10.0.0.3")
	w.Write(manifest)
	w.Must("apply", "-auto-approve")

	other, err := simulator.Start(simulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(other.Close)
	right := w.Env
	ours, err1 := os.ReadFile(w.Sim.CAFile)
	theirs, err2 := os.ReadFile(other.CAFile)
	harness.Equal(t, "errors of the setup", []error{err1, err2}, make([]error, 2))
	w.WriteFile("both.pem", string(ours)+string(theirs))
	w.Env = slices.Concat(right, []string{"ZVIRT_CA_FILE=" + w.Path("both.pem"),
		"ZVIRT_OVN_NORTHBOUND=" + other.SDN.Northbound,
		"ZVIRT_OVN_CERT_FILE=" + other.OVNCertFile, "ZVIRT_OVN_KEY_FILE=" + other.OVNKeyFile})
	w.PlanFails(manifest).Says("Check that ovn_northbound is the database behind that service")

	w.Env = right
	harness.Equal(t, "error of the delete", w.Sim.SDN.Call(http.MethodDelete, "routers/"+w.ID("zvirt_router.edge"), nil, nil), nil)
	w.Apply(manifest).Says("Router is gone", "3 to add, 0 to change, 1 to destroy")
	harness.Equal(t, "load balancers", len(w.SDN().LoadBalancers), 1)
}

func TestRouterWithoutOVNAccess(t *testing.T) {
	w := harness.New(t)
	network, subnet := byhand.Subnet(t, w.Sim, "outside", "192.168.0")
	w.Baseline()
	placed := edgeRouter(tf.Gateway(network, subnet, "192.168.0.200", host1))
	rule := tf.NATRule("a", "dnat", "192.168.0.201", "10.0.0.100")
	w.Apply(placed + rule)

	withAccess, connections := w.Env, w.Sim.SDN.NorthboundConnections()
	w.Env = slices.Concat(w.Env, withoutOVN)
	w.PlansNothing().Says("Not refreshed from OVN", "set ovn_cert_file and ovn_key_file")
	plain := tf.Resource("zvirt_router", "plain", `name = "plain"`, tf.Gateway(network, subnet, "192.168.0.210", ""))
	renamed := strings.Replace(placed, `name = "edge"`, `name = "renamed"`, 1) + rule
	w.Apply(renamed + plain)
	w.Plan(renamed + strings.Replace(plain, "192.168.0.210", "192.168.0.211", 1)).Says("1 to change")
	harness.Equal(t, "hosts of the renamed router", len(w.Router("renamed").Chassis), 1)
	w.PlanFails(placed+plain).Says("OVN access needed", "a NAT rule", "set ovn_cert_file")
	w.PlanFails(edgeRouter(tf.Gateway(network, subnet, "192.168.0.202", host1))+rule).Says("OVN access needed", "gateway_chassis")
	harness.Equal(t, "connections", w.Sim.SDN.NorthboundConnections(), connections)

	w.Env = withAccess
	w.Destroy()
}

func TestRouterAndItsPartsImport(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		network, subnet := byhand.Subnet(t, w.Sim, "outside", "192.168.0")
		_, inside := byhand.Subnet(t, w.Sim, "inside", "10.0.0")
		router := byhand.SDN(t, w.Sim, http.MethodPost, "routers", "router", `{"name": "edge", "external_gateway_info":
			{"network_id": %q, "enable_snat": false, "external_fixed_ips": [{"subnet_id": %q, "ip_address": "192.168.0.200"}]}}`,
			network, subnet)
		err := w.Sim.SDN.Call(http.MethodPut, "routers/"+router+"/add_router_interface", map[string]string{"subnet_id": inside}, nil)
		nameless, err1 := w.Sim.SDN.InsertNAT(router, sdn.NAT{Type: "dnat", ExternalIP: "192.168.0.201", LogicalIP: "10.0.0.100"})
		_, err2 := w.Sim.SDN.InsertNAT(router, sdn.NAT{Type: "snat", ExternalIP: "192.168.0.200", LogicalIP: "10.0.0.0/24"})
		_, err3 := w.Sim.SDN.InsertLoadBalancer(sdn.LoadBalancer{Name: "ssh/web",
			VIPs: map[string]string{"192.168.0.202:2222": "10.0.0.2:22"}}, router)
		harness.Equal(t, "errors of the setup", []error{err, err1, err2, err3}, make([]error, 4))
		before := w.Sim.State()

		w.PlanFails(tf.Import("zvirt_router_interface.a", "edge")+tf.Import("zvirt_router_nat.a", router)+
			tf.Import("zvirt_router_nat.b", router+"/missing"), "-generate-config-out=bad.tf").
			Says("ROUTER_ID/INTERFACE_ID or ROUTER_ID/SUBNET_ID", "ROUTER_ID/NAT_RULE_ID, ROUTER_ID/NAME or", router+"/"+nameless)

		named := strings.Replace(tf.NATRule("a", "dnat", "192.168.0.201", "10.0.0.100", `name = "application-dnat"`),
			"zvirt_router.edge.id", `"`+router+`"`, 1)
		w.Plan(named+tf.Import("zvirt_router.edge", "edge")+tf.Import("zvirt_router_interface.inside", router+"/"+inside)+
			tf.Import("zvirt_router_nat.a", strings.ToUpper(router+"/"+nameless))+
			tf.Import("zvirt_router_nat.b", router+"/snat/192.168.0.200/10.0.0.0/24")+
			tf.Import("zvirt_router_nat.c", router+"/ssh/web"), "-generate-config-out=generated.tf").
			Says("5 to import, 0 to add, 0 to change")
		w.Must("apply", "-auto-approve")
		w.Apply(named + `data "zvirt_router" "edge" { name = "edge" }`)
		harness.Equal(t, "data source", []string{w.Attr("data.zvirt_router.edge", "gateway_ip"),
			w.Attr("data.zvirt_router.edge", "subnet_ids.0")}, []string{"192.168.0.200", inside})
		harness.Equal(t, "engine", w.Sim.State(), before)
	})
}
