package sdn

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const (
	groups = `
		resource "zvirt_security_group" "a" { name = "a" }
		resource "zvirt_security_group" "b" { name = "b" }
	`
	inA, inB = `security_group_ids = [zvirt_security_group.a.id]`, `security_group_ids = [zvirt_security_group.b.id]`
	secured  = `security_groups_enabled = true`
	learning = `mac_learning = true`
)

func TestSDNPortThroughAVMsLife(t *testing.T) {
	w := harness.New(t)
	base := tierOf("app", "10.0.0") + tierOf("other", "10.0.1") + groups
	vm := func(memory string, nics ...string) string {
		return base + tf.LinuxVM("web", `wait_for_ip = "ipv4"`, "memory = "+memory, tf.Block("nic =", nics...))
	}
	summary := func(nic string) []any {
		port := w.Port("web", nic)
		return []any{port.IP, port.Dynamic, port.Filtered, port.MACLearning, port.Groups}
	}
	var atStart []string
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*/start"}, Times: 1, Before: func(simulator.Request) {
		snapshot, _ := w.Sim.SDN.Snapshot()
		for _, port := range snapshot.Ports {
			atStart = slices.Concat(atStart, []string{port.IP}, port.Groups)
		}
	}})
	first := nicOn("nic1", "app", secured, inA, learning, fixedIP("app", "10.0.0.100"))
	w.Apply(vm("local.GiB", first)).Says("MAC learning lifts the anti-spoofing filter")
	a, b := w.ID("zvirt_security_group.a"), w.ID("zvirt_security_group.b")
	whole := []any{"10.0.0.100", false, true, true, []string{a}}
	harness.Equal(t, "port at the start", atStart, []string{"10.0.0.100", a})
	harness.Equal(t, "port", summary("nic1"), whole)
	harness.Equal(t, "guest's address", w.Attr("zvirt_vm.web", "ip_addresses.0"), "10.0.0.100")

	w.Forget()
	w.Apply(vm("local.GiB / 2", first))
	harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
	harness.Equal(t, "port after our restart", summary("nic1"), whole)

	w.ByHand(http.MethodPost, "/vms/"+w.ID("zvirt_vm.web")+"/stop", "<action/>")
	w.ByHand(http.MethodPost, "/vms/"+w.ID("zvirt_vm.web")+"/start", "<action/>")
	w.Forget()
	w.Apply(vm("local.GiB / 2", first)).Says(`-> "10.0.0.100"`, "mac_learning = false -> true")
	harness.Equal(t, "port after another's restart and an apply", summary("nic1"), whole)

	var plugged []string
	w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: http.MethodPut, Path: "/vms/*/nics/*"}, Times: 1,
		Before: func(simulator.Request) { plugged = w.Port("web", "nic2").Groups },
	})
	second := nicOn("nic2", "other", inA, fixedIP("other", "10.0.1.50"))
	w.Apply(vm("local.GiB / 2", nicOn("nic1", "app", secured, inB, fixedIP("app", "10.0.0.101")), second))
	harness.Equal(t, "changed port", summary("nic1"), []any{"10.0.0.101", false, true, false, []string{b}})
	harness.Equal(t, "groups when the new NIC was plugged in", plugged, []string{a})
	harness.Equal(t, "new port", summary("nic2"), []any{"10.0.1.50", false, true, false, []string{a}})

	w.Apply(vm("local.GiB / 2", nicOn("nic1", "app"), nicOn("nic2", "app", inA, fixedIP("app", "10.0.0.50"))))
	harness.Equal(t, "port no longer managed", summary("nic1")[1:], []any{true, true, false, []string{"Default"}})
	harness.Equal(t, "moved port", summary("nic2"), []any{"10.0.0.50", false, true, false, []string{a}})
	harness.Equal(t, "power", w.Power("web"), []engine.PowerKind(nil))

	w.PlanFails(vm("local.GiB / 2", nicOn("nic1", "app", fixedIP("app", "10.0.5.5")))).Says("10.0.5.5 is outside the subnet 10.0.0.0/24")
	w.PlanFails(vm("local.GiB / 2", `nic1 = { vnic_profile_id = local.profile, sdn_port = { security_groups_enabled = true } }`)).
		Says("only for a NIC on an SDN network")
	w.Write(vm("local.GiB / 2", nicOn("nic1", "app")))
	w.Destroy()
}

func TestFixedAddressPassesToASuccessor(t *testing.T) {
	w := harness.New(t)
	base := tierOf("app", "10.0.0") + groups + edgeRouter() +
		tf.Resource("zvirt_router_interface", "app", "router_id = zvirt_router.edge.id", "subnet_id = zvirt_subnet.app.id")
	nic := tf.Block("nic =", nicOn("nic1", "app", inA, fixedIP("app", "10.0.0.100")))
	manifest := base + tf.LinuxVM("web", nic, "permanently = false") +
		tf.NATRule("web", "fip", "192.168.0.210", "10.0.0.100", "depends_on = [zvirt_vm.web, zvirt_router_interface.app]")
	w.Apply(manifest)
	old := w.ID("zvirt_vm.web")

	w.Must("apply", "-auto-approve", "-replace=zvirt_vm.web")
	port := w.Port("web", "nic1")
	harness.Equal(t, "successor", []any{w.ID("zvirt_vm.web") != old, w.VM(old).Status, port.IP, port.Dynamic},
		[]any{true, "down", "10.0.0.100", false})
	w.PlansNothing()
	harness.Equal(t, "floating IP's port", *w.Router("edge").NAT[0].LogicalPort, port.ID)

	w.Apply(base)
	harness.Equal(t, "ports with both VMs in the bin", len(w.SDN().Ports), 1)
	w.Apply(manifest)
	harness.Equal(t, "restored VM's address", w.Port("web", "nic1").IP, "10.0.0.100")
}

func TestSDNIsAskedOnlyAboutManagedPorts(t *testing.T) {
	w := harness.New(t)
	w.Apply(tierOf("app", "10.0.0") + groups +
		tf.LinuxVM("web", tf.Block("nic =", nicOn("nic1", "app", secured, inA, learning, fixedIP("app", "10.0.0.100")))))
	id, group, subnet := w.ID("zvirt_vm.web"), w.ID("zvirt_security_group.a"), w.ID("zvirt_subnet.app")
	silent := tf.LinuxVM("web", `nic = { nic1 = { vnic_profile_id = "`+w.Attr("zvirt_sdn_network.app", "vnic_profile_id")+`" } }`)
	withAccess := w.Env
	w.Env = slices.Concat(withAccess, withoutOVN)
	w.PlansNothing().Says("Not refreshed from OVN")
	w.Must("state", "rm", "zvirt_vm.web", "zvirt_subnet.app", "zvirt_sdn_network.app", "zvirt_security_group.a", "zvirt_security_group.b")
	w.Forget()

	w.Env = slices.Concat(withAccess,
		[]string{"ZVIRT_SDN_USERNAME=" + w.Sim.LimitedUsername, "ZVIRT_SDN_PASSWORD=" + w.Sim.LimitedPassword})
	w.Apply(silent + tf.Import("zvirt_vm.web", id)).Says("SDN port not read")
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Forget()
	w.PlansNothing()
	harness.Equal(t, "SDN requests without sdn_port", sdnRequests(w), 0)

	w.Env = withAccess
	w.Must("state", "rm", "zvirt_vm.web")
	w.Apply(silent + tf.Import("zvirt_vm.web", id))
	harness.Equal(t, "imported port", w.Attr("zvirt_vm.web", "nic.nic1.sdn_port"),
		`{"fixed_ip":{"ip_address":"10.0.0.100","subnet_id":"`+subnet+
			`"},"mac_learning":true,"security_group_ids":["`+group+`"],"security_groups_enabled":true}`)
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Forget()
	w.PlansNothing()
	harness.Equal(t, "asks with sdn_port", sdnRequests(w) > 0, true)
}

func TestImportWithoutOVNLosesNothing(t *testing.T) {
	w := harness.New(t)
	s := byhand.NewTopology(t, w)
	id := w.ByHand(http.MethodPost, "/vms",
		`<vm><name>web</name><cluster id="`+w.Sim.IDs.Cluster+`"/><template id="`+w.Sim.IDs.Linux+`"/></vm>`)
	s.Guard(id, "172.16.0.9")
	manifest := func(gatewayIP, chassis, portIP string) string {
		return edgeRouter(tf.Gateway(s.OuterNetwork, s.OuterSubnet, gatewayIP, chassis)) + tf.LinuxVM("web", fmt.Sprintf(
			"nic = { %s = { vnic_profile_id = %q, sdn_port = { fixed_ip = { subnet_id = %q, ip_address = %q } } } }",
			w.VM(id).NICs[0].Name, s.Profile, s.Subnets[0], portIP))
	}
	withAccess := w.Env
	w.Env = slices.Concat(withAccess, withoutOVN)
	w.Write(manifest("198.51.100.2", "", "172.16.0.9") + tf.Import("zvirt_router.edge", s.Edge) + tf.Import("zvirt_vm.web", id))
	w.Must("apply", "-auto-approve").Says("Gateway chassis not read", "SDN port not read in full").Omits("security_groups_enabled = false")
	w.PlanFails(manifest("198.51.100.7", "", "172.16.0.10")).
		Says("have never been read", "may have MAC learning, which this change would drop")

	w.Env = withAccess
	w.Apply(manifest("198.51.100.7", `{ chassis_name = "host-02.example.com", priority = 3 }`, "172.16.0.10"))
	port, router := w.Port("web", w.VM(id).NICs[0].Name), w.Router("edge")
	harness.Equal(t, "port", []any{port.IP, port.Filtered, port.MACLearning}, []any{"172.16.0.10", true, true})
	harness.Equal(t, "gateway", []any{router.GatewayIP, len(router.Chassis)}, []any{"198.51.100.7", 1})
}
