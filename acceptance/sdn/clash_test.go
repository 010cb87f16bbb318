package sdn

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func ruleOf(name string, lines ...string) string {
	return tf.Resource("zvirt_security_group_rule", name,
		append(lines, "security_group_id = zvirt_security_group.a.id", `direction = "ingress"`)...)
}

func TestRulesThatWouldAllowMoreOrRepeatAreRefused(t *testing.T) {
	w := harness.New(t)
	kept := groups + ruleOf("tcp", `protocol = "tcp"`) + ruleOf("pong", `protocol = "icmp"`, "port_range_min = 0", "port_range_max = 3") +
		ruleOf("expired", `protocol = "icmp"`, "port_range_min = 11", "port_range_max = 0")
	w.Apply(kept)
	harness.Equal(t, "a rule names the code 0", strings.Contains(fmt.Sprint(w.SDN().Groups), "type == 11 && icmp4.code == 0"), true)
	w.PlanFails(kept+ruleOf("six", `protocol = "icmpv6"`, `ethertype = "IPv4"`)+ruleOf("any", `protocol = "any"`)+
		ruleOf("udp", `protocol = "udp"`)+ruleOf("seventeen", `protocol = "17"`)).
		Says("would allow ICMP over IPv4", "Leave it out for any protocol", "Same rule twice")
	w.PlanFails(kept + ruleOf("six", `protocol = "6"`)).Says("of which a group can have one")

	// Release 2.0.0 kept no such note, and left the type and the code out.
	private := regexp.MustCompile(`"private": "[^"]*"`)
	w.WriteFile("terraform.tfstate", private.ReplaceAllStringFunc(w.ReadFile("terraform.tfstate"), func(field string) string {
		notes := harness.DecodeJSON[[]byte](t, strings.TrimPrefix(field, `"private": `))
		return fmt.Sprintf(`"private": %q`, base64.StdEncoding.EncodeToString(bytes.ReplaceAll(notes, []byte("_zero"), []byte("_other"))))
	}))
	w.Apply(kept).Says("rule.pong must be replaced", "rule.expired must be replaced", "2 to add")
}

func TestStoredRuleThatAllowsMoreWarns(t *testing.T) {
	w := harness.New(t)
	w.Apply(groups)
	id := byhand.SDN(t, w.Sim, http.MethodPost, "security-group-rules", "security_group_rule",
		`{"security_group_id": %q, "direction": "ingress", "protocol": "icmpv6", "ethertype": "IPv4"}`, w.ID("zvirt_security_group.a"))
	w.Apply(groups + ruleOf("six", `protocol = "icmpv6"`) + tf.Import("zvirt_security_group_rule.six", id))
	w.PlansNothing().Says("would allow ICMP over IPv4")
}

func TestAddressesThatWouldClashFailThePlan(t *testing.T) {
	w := harness.New(t)
	network, subnet := byhand.Subnet(t, w.Sim, "outside", "192.168.0")
	second := func(ip string) string {
		return tf.Resource("zvirt_router", "second", `name = "second"`, tf.Gateway(network, subnet, ip, ""))
	}
	onSecond := func(rule string) string { return strings.Replace(rule, "router.edge", "router.second", 1) }
	first := edgeRouter(tf.Gateway(network, subnet, "192.168.0.200", `{ chassis_name = "HOST-01", priority = 0 }`),
		`routes = [{ destination = "172.20.0.0/16", nexthop = "10.9.9.9" }]`) + tf.NATRule("a", "dnat", "192.168.0.201", "10.0.0.1")
	base := first + second("192.168.0.210")
	w.Apply(base).Says("Unknown chassis", "HOST-01")
	w.PlansNothing().Says("Next hop out of reach")
	untouched := w.Watch()
	snat := func(ip string) string { return tf.NATRule("b", "snat", ip, "10.0.0.0/24") }
	dnat := func(name string) string { return tf.NATRule(name, "dnat", "192.168.0.220", "10.0.0.2") }
	for manifest, message := range map[string]string{
		base + snat("192.168.0.1"):             "the gateway_ip of subnet",
		base + snat("192.168.0.210"):           `router "second"`,
		base + onSecond(snat("192.168.0.201")): "keeps using it",
		first + second("192.168.0.201"):        "keeps using it",
		base + dnat("b") + onSecond(dnat("c")): "two routers would answer",
	} {
		w.PlanFails(manifest).Says(message)
	}
	untouched()
}

func TestBalancerOfARouterThatIsGoneIsDestroyed(t *testing.T) {
	w := harness.New(t)
	router := byhand.SDN(t, w.Sim, http.MethodPost, "routers", "router", `{"name": "edge"}`)
	manifest := tf.NATRule("a", "pat", "192.168.0.202", "10.0.0.2", forward) + tf.NATRule("b", "dnat", "192.168.0.203", "10.0.0.3") +
		balancerOn("192.168.0.201", "members = []")
	w.Apply(strings.ReplaceAll(manifest, "zvirt_router.edge.id", `"`+router+`"`))
	byhand.SDN(t, w.Sim, http.MethodDelete, "routers/"+router, "", "{}")
	harness.Equal(t, "rows that outlive the router", len(w.SDN().LoadBalancers), 2)
	w.Destroy()
}

func balancerOn(ip string, lines ...string) string {
	return tf.Resource("zvirt_load_balancer", "web",
		append(lines, "router_id = zvirt_router.edge.id", `ip_address = "`+ip+`"`, "port = 80")...)
}

const appInterface = `
	resource "zvirt_router_interface" "app" {
		router_id = zvirt_router.edge.id
		subnet_id = zvirt_subnet.app.id
	}
`

func vmAt(name, ip string) string {
	return tf.LinuxVM(name, tf.Block("nic =", nicOn("nic1", "app", fixedIP("app", ip))))
}

func TestBalancerMadeBeforeItsInterfaceTakesNoAddressInUse(t *testing.T) {
	w := harness.New(t)
	manifest := tierOf("app", "10.0.0") + edgeRouter() + vmAt("member", "10.0.0.100") + vmAt("prober", "10.0.0.9") +
		balancerOn("10.0.0.50", `members = [{ ip_address = "10.0.0.100", port = 80 }]`, `health_check = { source_ips = ["10.0.0.9"] }`)
	w.Apply(manifest + vmAt("holder", "10.0.0.50"))
	w.PlansNothing().Says("member 10.0.0.100 is on no subnet behind its router", "source_ips has 10.0.0.9, which is on no subnet")

	clashes := []string{"both would answer for 10.0.0.50", "source_ips has 10.0.0.9, which is in use"}
	w.Apply(manifest + vmAt("holder", "10.0.0.50") + appInterface).Says(clashes...)
	w.PlansNothing().Says(clashes...).Omits("on no subnet")
	network := w.SDN().Networks[0]
	harness.Equal(t, "load balancers and reserved addresses", []any{len(network.LoadBalancers), network.Reserved}, []any{0, ""})

	w.Apply(manifest + vmAt("holder", "10.0.0.51") + appInterface)
	harness.Equal(t, "reserved addresses once it is free", w.SDN().Networks[0].Reserved, "10.0.0.254 10.0.0.50")
}

func TestFixedAddressOfABalancerFailsThePlan(t *testing.T) {
	w := harness.New(t)
	manifest := tierOf("app", "10.0.0") + edgeRouter() + appInterface + vmAt("member", "10.0.0.100") +
		balancerOn("10.0.0.50", `members = [{ ip_address = "10.0.0.100", port = 80 }]`, "health_check = {}")
	w.Apply(manifest)
	w.PlanFails(manifest+vmAt("late", "10.0.0.50")).Says("gives 10.0.0.50 to NIC nic1", "keeps using it")
	w.Plan(manifest+vmAt("late", "10.0.0.254")).Says("apply refuses NIC nic1", "the health checks of")
}

func TestVMOnTheExternalNetworkCountsAsAClash(t *testing.T) {
	w := harness.New(t)
	network, subnet := byhand.Subnet(t, w.Sim, "outside", "192.168.0")
	otherNetwork, otherSubnet := byhand.Subnet(t, w.Sim, "other", "192.168.0")
	port := func(network, mac string) {
		byhand.SDN(t, w.Sim, http.MethodPost, "ports", "port",
			`{"network_id": %q, "mac_address": %q, "fixed_ips": [{"ip_address": "192.168.0.201"}]}`, network, mac)
	}
	rule := tf.NATRule("a", "dnat", "192.168.0.201", "10.0.0.1")
	w.Apply(edgeRouter(tf.Gateway(network, subnet, "192.168.0.200", "")) + rule)
	port(otherNetwork, "56:6f:00:00:09:01")
	w.PlanFails(edgeRouter(tf.Gateway(otherNetwork, otherSubnet, "192.168.0.200", "")) + rule).Says("both would answer for 192.168.0.201")
	port(network, "56:6f:00:00:09:02")
	w.Write(edgeRouter(tf.Gateway(network, subnet, "192.168.0.200", "")) + rule)
	w.PlansNothing().Says("Traffic may go astray")
}

func TestOutageOfOVNSkipsNoCheck(t *testing.T) {
	w := harness.New(t)
	w.Env = append(w.Env, "ZVIRT_RETRY_TIMEOUT=1s")
	manifest := tierOf("app", "10.0.0") + tf.LinuxVM("plain", "depends_on = [zvirt_subnet.app]", tf.Block("nic =", nicOn("nic1", "app")))
	w.Apply(manifest)
	w.Plan(manifest+vmAt("late", "10.0.0.50"), "-out=saved.plan")
	w.Sim.SDN.SetNorthboundDown(true)
	w.Write(manifest)
	w.PlansNothing().Says("Not refreshed from OVN")
	w.Plan(manifest + vmAt("late", "10.0.0.50")).Says("Plan not checked")
	w.Fails("apply", "saved.plan").Says("no access to the OVN northbound database")
	harness.Equal(t, "ports", len(w.SDN().Ports), 1)
}
