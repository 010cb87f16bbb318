package live

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/simulator/wire"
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

func onOverlay(name string, lines ...string) string {
	return cases.Block(name+" =", append(lines, "vnic_profile_id = zvirt_sdn_network.this.vnic_profile_id")...)
}

func pinned(ip string, lines ...string) string {
	return cases.Block("sdn_port =", append(lines, "security_group_ids = [zvirt_security_group.this.id]",
		fmt.Sprintf("fixed_ip = { subnet_id = zvirt_subnet.this.id, ip_address = %q }", ip))...)
}

// beginSDN is begin for a scenario that looks at OVN.
func beginSDN(t *testing.T, title string, vms int, n needs) *scenario {
	n.variables, n.administrator = append(n.variables, withSDN, withOVN), true
	target.require(t, target.account, title, n)
	s := target.begin(t, target.account, title, vms)
	s.usesSDN = true
	return s
}

// portIs checks a NIC's port in OVN itself. An empty ip is a dynamic one.
func (s *scenario) portIs(nic, ip string, learning bool) {
	s.Helper()
	id, want := s.Attr(theVM, "nic."+nic+".id"), ovn.Port{MACLearning: learning, Filtered: true, Dynamic: ip == ""}
	truth, err := target.OVN.NICPort(s.Context(), id)
	s.must(err)
	if !learning {
		want.AllowedMAC = s.Attr(theVM, "nic."+nic+".mac")
	}
	harness.Equal(s.witness, "the port of "+nic, truth, want)
	if ip != "" {
		shown, err := target.SDN.NICPort(s.Context(), id)
		s.must(err)
		harness.Equal(s.witness, "its address and groups",
			[]any{shown.IP().Address, shown.GroupIDs}, []any{ip, []string{s.ID("zvirt_security_group.this")}})
	}
}

// byHand changes the VM behind the provider's back, and waits until it has a status.
func (s *scenario) byHand(method, path, body string, status compute.VMStatus) {
	s.Helper()
	_, err := target.api.Do(method, "/vms/"+s.ID(theVM)+path, body)
	s.must(err)
	_, err = target.VMs.Watch(s.Context(), s.ID(theVM), string(status), func(vm *compute.VM) (bool, error) {
		return vm.Status == status, nil
	})
	s.must(err)
	s.observe()
}

// spareMAC is one that no pool and no other run has.
func spareMAC() string {
	mac := make(net.HardwareAddr, 6)
	rand.Read(mac)
	mac[0] = 2
	return fmt.Sprintf("mac = %q", mac)
}

func TestSDNPortsKeepCarryingTraffic(t *testing.T) {
	s := beginSDN(t, "SDN ports", 1, needs{})
	const learning = "mac_learning = true"
	vm := func(plain, managed string, lines ...string) string {
		return overlay + vmBlock(append(lines, `depends_on = [zvirt_subnet.this]`,
			cases.Block("nic =", onOverlay("plain", plain), onOverlay("managed", managed)))...)
	}
	mac, whole := spareMAC(), pinned("192.0.2.10", learning)
	s.check("a NIC that starts unlinked gets its link", func() {
		s.apply(vm("", whole+"\nlinked = false"))
		s.apply(vm("", whole))
		s.portIs("managed", "192.0.2.10", true)
		s.PlanFails(vm("linked = false", whole)).Says("NIC cannot be unlinked")
	})
	s.check("a new MAC without sdn_port", func() {
		s.apply(vm(mac, whole))
		s.portIs("plain", "", false)
	})
	s.check("a replaced subnet", func() {
		s.Must("apply", "-auto-approve", "-replace=zvirt_subnet.this")
		s.PlansNothing()
		s.portIs("plain", "", false)
		s.portIs("managed", "192.0.2.10", true)
	})
	s.check("another's restart and new MAC show as drift", func() {
		s.byHand(http.MethodPost, "/stop", "<action/>", compute.VMDown)
		s.byHand(http.MethodPut, "/nics/"+s.Attr(theVM, "nic.plain.id"),
			"<nic><mac><address>"+strings.Split(spareMAC(), `"`)[1]+"</address></mac></nic>", compute.VMDown)
		s.byHand(http.MethodPost, "/start", "<action/>", compute.VMUp)
		mended := vm("", pinned("192.0.2.10", "mac_learning = false"))
		s.Plan(mended).Says("lets only another MAC address through", "lets spoofed MAC addresses through")
		s.apply(mended)
		s.portIs("plain", "", false)
		s.portIs("managed", "192.0.2.10", false)
	})
	s.check("a stateless VM keeps its port over a stop", func() {
		s.apply(vm("", whole, "stateless = true"))
		s.apply(vm("", whole, "stateless = true", off))
		s.portIs("managed", "192.0.2.10", true)
	})
	s.check("destroy", s.destroy)
}

func TestActionsKeepSDNPorts(t *testing.T) {
	s := beginSDN(t, "SDN ports in actions", 1, needs{variables: []variable{migration}, terraform: true})
	const ofVM = "vm_id = zvirt_vm.this.id"
	addresses, nics := map[string]string{"a": "192.0.2.11", "b": "192.0.2.12", "c": "192.0.2.13"}, []string(nil)
	for name, ip := range addresses {
		nics = append(nics, onOverlay(name, pinned(ip, "mac_learning = true")))
	}
	manifest := func(cores string) string {
		return overlay + vmBlock(cases.Block("nic =", nics...), `restart_policy = "defer"`, "cpu_cores = "+cores) +
			actionBlock("zvirt_vm_migrate", "this", ofVM) + actionBlock("zvirt_vm_reboot", "this", ofVM) +
			actionBlock("zvirt_vm_snapshot", "this", ofVM, `description = "then"`) +
			actionBlock("zvirt_vm_restore", "this", ofVM, `snapshot_description = "then"`)
	}
	after := func(action string) {
		s.invoke(action + ".this")
		s.PlansNothing()
		for name, ip := range addresses {
			s.portIs(name, ip, true)
		}
	}
	s.check("zvirt_vm_migrate", func() {
		s.apply(manifest("1"))
		after("zvirt_vm_migrate")
	})
	s.check("zvirt_vm_reboot with staged settings", func() {
		s.apply(manifest("2"))
		after("zvirt_vm_reboot")
	})
	s.check("zvirt_vm_restore", func() {
		s.invoke("zvirt_vm_snapshot.this")
		after("zvirt_vm_restore")
		s.destroy()
	})
}

func TestSDNNetworkInTwoDataCenters(t *testing.T) {
	s := beginSDN(t, "SDN in two data centers", 0, needs{variables: []variable{quotaCluster}})
	network := func(name, clusters string) string {
		return resource("zvirt_sdn_network", cases.Lines(`name = "${local.prefix}`+name+`"`, "cluster_ids = ["+clusters+"]"))
	}
	offers := func(profile, dataCenter, cluster string) {
		copied := s.look("/vnicprofiles/" + s.Attr("zvirt_sdn_network.this", profile))["network/@id"]
		s.holds(s.look("/clusters/"+s.locals[cluster]+"/networks/"+copied), cases.Facts{"data_center/@id": s.locals[dataCenter]})
	}
	s.check("it moves, spans both, is renamed and goes", func() {
		s.apply(network("net", "local.cluster"))
		s.apply(network("net", "local.quota_cluster"))
		offers("vnic_profile_id", "quota_datacenter", "quota_cluster")
		s.apply(network("wide", "local.cluster, local.quota_cluster"))
		offers("vnic_profile_id", "quota_datacenter", "quota_cluster")
		offers("vnic_profile_ids."+s.locals["cluster"], "datacenter", "cluster")
		s.destroy()
		all, err := target.api.Get("/networks")
		s.must(err)
		left := only(all.Children, func(n *wire.Element) bool { return strings.HasPrefix(n.Get("name"), s.prefix) })
		harness.Equal(s.witness, "copies left", len(left), 0)
	})
}
