package live

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// edge has a gateway on another overlay, so nothing of it reaches a real network.
const edge = `
resource "zvirt_sdn_network" "outer" { name = "${local.prefix}outer" }
resource "zvirt_subnet" "outer" {
  network_id = zvirt_sdn_network.outer.id
  cidr       = "198.51.100.0/24"
  gateway_ip = "198.51.100.254"
}
resource "zvirt_router" "this" {
  name = "${local.prefix}router"
  gateway = {
    network_id         = zvirt_sdn_network.outer.id
    external_fixed_ips = { subnet_id = zvirt_subnet.outer.id, ip_address = "198.51.100.2" }
    gateway_chassis    = [{ chassis_name = "${local.prefix}chassis", priority = 1 }]
  }
}
`

func TestSDNRouterAndLoadBalancer(t *testing.T) {
	s := beginSDN(t, "SDN router", 1, needs{})
	const onRouter = "router_id = zvirt_router.this.id"
	base := strings.Replace(overlay, `resource "zvirt_router" "this" { name = "${local.prefix}router" }`, edge, 1) + vmBlock(overlayNIC)
	manifest := func(name string, members ...string) string {
		for i, ip := range members {
			members[i] = fmt.Sprintf("{ ip_address = %q, port = 22 }", ip)
		}
		name = `name = "${local.prefix}` + name + `"`
		return base + resource("zvirt_router_nat", cases.Lines(onRouter, name, `type = "pat"`, `protocol = "tcp"`,
			`external_ip = "198.51.100.3"`, "external_port = 2222", `logical_ip = "192.0.2.10"`, "logical_port = 22")) +
			resource("zvirt_load_balancer", cases.Lines(onRouter, name, `ip_address = "192.0.2.50"`, "port = 22", "health_check = {}",
				"members = ["+strings.Join(members, ", ")+"]")) +
			cases.Block(`data "zvirt_load_balancer" "this"`, "id = zvirt_load_balancer.this.id") + "\n" +
			`resource "zvirt_sdn_network" "six" { name = "${local.prefix}six" }` + "\n" +
			cases.Block(`resource "zvirt_subnet" "six"`, name, "network_id = zvirt_sdn_network.six.id", `cidr = "2001:db8::/64"`) + "\n"
	}
	s.check("made in one apply, renamed, and given other members", func() {
		s.apply(manifest("first", "192.0.2.10"))
		s.apply(manifest("second", "192.0.2.10", "192.0.2.11"))
		balancer, _, err := target.OVN.Balancer(s.Context(), s.ID("zvirt_router.this"), s.ID("data.zvirt_load_balancer.this"))
		s.must(err)
		harness.Equal(s.witness, "its name and members", []any{balancer.Name, len(balancer.Members)}, []any{s.prefix + "second", 2})
	})
	s.check("the health check follows a replaced VM", func() {
		s.Must("apply", "-auto-approve", "-replace="+theVM)
		s.PlansNothing()
		s.observe()
	})
	s.check("an address that would clash is refused", func() {
		s.PlanFails(strings.Replace(manifest("second", "192.0.2.10"), "198.51.100.3", "198.51.100.254", 1)).Says("Address in use")
	})
	s.check("destroy", s.destroy)
}
