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
	kept := groups + ruleOf("tcp", `protocol = "tcp"`) + ruleOf("pong", `protocol = "icmp"`, "port_range_min = 0", "port_range_max = 3")
	w.Apply(kept)
	w.PlanFails(kept+ruleOf("six", `protocol = "icmpv6"`, `ethertype = "IPv4"`)+ruleOf("any", `protocol = "any"`)+
		ruleOf("udp", `protocol = "udp"`)+ruleOf("seventeen", `protocol = "17"`)).
		Says("would allow ICMP over IPv4", "Leave it out for any protocol", "Same rule twice")
	w.PlanFails(kept + ruleOf("six", `protocol = "6"`)).Says("of which a group can have one")

	// Release 2.0.0 kept no such note, and left the type out.
	w.WriteFile("terraform.tfstate", regexp.MustCompile(`"private": "[^"]*"`).ReplaceAllStringFunc(w.ReadFile("terraform.tfstate"), func(field string) string {
		private := harness.DecodeJSON[[]byte](t, strings.TrimPrefix(field, `"private": `))
		return fmt.Sprintf(`"private": %q`, base64.StdEncoding.EncodeToString(bytes.ReplaceAll(private, []byte("type_zero"), []byte("other"))))
	}))
	w.Apply(kept).Says("zvirt_security_group_rule.pong must be replaced", "1 to add")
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
	for manifest, message := range map[string]string{
		base + tf.NATRule("b", "snat", "192.168.0.1", "10.0.0.0/24"):                                                                 "the gateway_ip of subnet",
		base + tf.NATRule("b", "snat", "192.168.0.210", "10.0.0.0/24"):                                                               `router "second"`,
		base + onSecond(tf.NATRule("b", "snat", "192.168.0.201", "10.0.0.0/24")):                                                     "keeps using it",
		first + second("192.168.0.201"):                                                                                              "keeps using it",
		base + tf.NATRule("b", "dnat", "192.168.0.220", "10.0.0.2") + onSecond(tf.NATRule("c", "dnat", "192.168.0.220", "10.0.0.2")): "two routers would answer",
	} {
		w.PlanFails(manifest).Says(message)
	}
	untouched()
}

func TestBalancerOfARouterThatIsGoneIsDestroyed(t *testing.T) {
	w := harness.New(t)
	router := byhand.SDN(t, w.Sim, http.MethodPost, "routers", "router", `{"name": "edge"}`)
	manifest := strings.ReplaceAll(tf.NATRule("a", "pat", "192.168.0.202", "10.0.0.2", forward)+tf.NATRule("b", "dnat", "192.168.0.203", "10.0.0.3")+
		tf.Resource("zvirt_load_balancer", "web", "router_id = zvirt_router.edge.id", `ip_address = "192.168.0.201"`, "port = 80", "members = []"),
		"zvirt_router.edge.id", `"`+router+`"`)
	w.Apply(manifest)
	byhand.SDN(t, w.Sim, http.MethodDelete, "routers/"+router, "", "{}")
	harness.Equal(t, "rows that outlive the router", len(w.SDN().LoadBalancers), 2)
	w.Destroy()
}
