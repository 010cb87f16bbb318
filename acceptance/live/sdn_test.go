package live

import (
	"errors"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client"
)

// overlay has no link to any other network.
const overlay = `
resource "zvirt_sdn_network" "this" {
  name        = "${local.prefix}net"
  cluster_ids = [local.cluster]
}
resource "zvirt_subnet" "this" {
  network_id = zvirt_sdn_network.this.id
  cidr       = "192.0.2.0/24"
  gateway_ip = "192.0.2.1"
}
resource "zvirt_router" "this" { name = "${local.prefix}router" }
resource "zvirt_router_interface" "this" {
  router_id = zvirt_router.this.id
  subnet_id = zvirt_subnet.this.id
}
resource "zvirt_security_group" "this" { name = "${local.prefix}group" }
resource "zvirt_security_group_rule" "this" {
  security_group_id = zvirt_security_group.this.id
  direction         = "ingress"
  protocol          = "tcp"
  port_range_min    = 22
  port_range_max    = 22
}
`

const overlayNIC = `nic = { nic1 = {
  vnic_profile_id = zvirt_sdn_network.this.vnic_profile_id
  sdn_port = {
    security_groups_enabled = true
    security_group_ids      = [zvirt_security_group.this.id]
    fixed_ip                = { subnet_id = zvirt_subnet.this.id, ip_address = "192.0.2.10" }
  }
} }`

func TestSDN(t *testing.T) {
	target.require(t, target.account, "SDN", needs{variables: []variable{withSDN}, administrator: true})
	s := target.begin(t, target.account, "SDN", 1)
	s.usesSDN = true
	s.check("a network, a router, a security group and a VM's port", func() {
		s.apply(overlay + vmBlock(overlayNIC))
		port, err := target.SDN.NICPort(s.Context(), s.Attr(theVM, "nic.nic1.id"))
		s.must(err)
		harness.Equal(s.witness, "address and groups",
			[]any{port.IP().Address, port.GroupIDs}, []any{"192.0.2.10", []string{s.ID("zvirt_security_group.this")}})
		interfaces, err := target.SDN.Interfaces(s.Context(), s.ID("zvirt_router.this"))
		s.must(err)
		harness.Equal(s.witness, "the router's interfaces", len(interfaces), 1)
	})
	s.check("destroy", func() {
		networkID := s.ID("zvirt_sdn_network.this")
		s.destroy()
		_, err := target.SDN.Network(s.Context(), networkID)
		harness.Equal(s.witness, "the network is gone", errors.Is(err, client.ErrNotFound), true)
	})
}
