package sdn

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/realovn"
)

// TestRealOVNTranslatesEachNATType adds the other NAT types to the example, and reaches the database over TLS.
func TestRealOVNTranslatesEachNATType(t *testing.T) {
	pki := realovn.NewPKI(t)
	ovn := realovn.Start(t, realovn.Options{TLS: pki})
	w := harness.Open(t, harness.Terraform, simulator.Options{OVNNorthbound: ovn.Northbound})
	ca, err := os.ReadFile(pki.CAFile)
	if err != nil {
		t.Fatal(err)
	}
	stranger := []string{"ZVIRT_OVN_NORTHBOUND=" + ovn.NorthboundTLS, "ZVIRT_CA_PEM=" + string(ca)}
	w.Env = append(w.Env, stranger...)
	w.PlanFails(harness.Example(t, "two-tier-network")).Says("OVN access needed", "that this CA issued ovn_cert_file")
	w.Env = append(w.Env, "ZVIRT_OVN_CERT_FILE="+pki.ClientCertFile, "ZVIRT_OVN_KEY_FILE="+pki.ClientKeyFile)

	open := func(name, ip string) string {
		return nicOn(name, `tier["web"]`, "security_groups_enabled = false", fixedIP(`tier["web"]`, ip))
	}
	const afterVM = "depends_on = [zvirt_vm.open, zvirt_router_interface.tier]"
	w.Apply(harness.Example(t, "two-tier-network") +
		tf.LinuxVM("open", tf.Block("nic =", open("dnat", "10.0.1.21"), open("nat", "10.0.1.22"), open("fip", "10.0.1.23"))) +
		tf.NATRule("dnat", "dnat", "192.168.0.211", "10.0.1.21") +
		tf.NATRule("nat", "nat", "192.168.0.212", "10.0.1.22") +
		tf.NATRule("fip", "fip", "192.168.0.213", "10.0.1.23", afterVM))

	// The physical network is stood in for by a port at the gateway's next hop.
	const upstream, upstreamMAC, remote = "upstream", "02:00:00:00:99:01", "203.0.113.5"
	ovn.Nbctl("lsp-add", w.ID("zvirt_sdn_network.external"), upstream, "--", "lsp-set-addresses", upstream, upstreamMAC+" 192.168.0.1")
	outerMAC, floatingMAC := w.Attr("zvirt_router.edge", "gateway.mac_address"), ""
	innerMAC := strings.Trim(ovn.Nbctl("get", "Logical_Router_Port", "lrp"+w.ID(`zvirt_router_interface.tier["web"]`), "mac"), "\"\n")
	for _, row := range w.Router("edge").NAT {
		if row.ExternalMAC != nil {
			floatingMAC = *row.ExternalMAC
		}
	}
	trace := func(port, fromMAC, toMAC, from, to string, toPort int) string {
		const packet = `inport == %q && eth.src == %s && eth.dst == %s && ip4.src == %s && ip4.dst == %s && ` +
			`ip.ttl == 64 && tcp.src == 40000 && tcp.dst == %d`
		return ovn.Trace(fmt.Sprintf(packet, port, fromMAC, toMAC, from, to, toPort))
	}
	arrives := func(vm, nic, mac, ip string) bool {
		return realovn.Delivered(trace(upstream, upstreamMAC, mac, remote, ip, 443), w.Port(vm, nic).ID)
	}
	leavesAs := func(vm, nic, ip string) bool {
		port := w.Port(vm, nic)
		sent := trace(port.ID, port.MAC, innerMAC, port.IP, remote, 443)
		return realovn.Delivered(sent, upstream) && strings.Contains(sent, "ip4.src="+ip)
	}
	expect := func(translated bool) {
		for what, got := range map[string]bool{
			"snat":          leavesAs("web", "nic1", "192.168.0.200"),
			"pat":           arrives("web", "nic1", outerMAC, "192.168.0.201"),
			"dnat":          arrives("open", "dnat", outerMAC, "192.168.0.211"),
			"nat, inbound":  arrives("open", "nat", outerMAC, "192.168.0.212"),
			"nat, outbound": leavesAs("open", "nat", "192.168.0.212"),
			"fip, inbound":  arrives("open", "fip", floatingMAC, "192.168.0.213"),
			"fip, outbound": leavesAs("open", "fip", "192.168.0.213"),
		} {
			harness.Equal(t, what+" translates", got, translated)
		}
	}
	expect(true)
	web, db := w.Port("web", "nic1"), w.Port("db", "nic1")
	for port, allowed := range map[int]bool{5432: true, 22: false} {
		harness.Equal(t, fmt.Sprint("web reaches the database on ", port),
			realovn.Delivered(trace(web.ID, web.MAC, innerMAC, web.IP, db.IP, port), db.ID), allowed)
	}

	destroy := []string{"destroy", "-auto-approve"}
	for _, name := range []string{"outbound", "https", "dnat", "nat", "fip"} {
		destroy = append(destroy, "-target=zvirt_router_nat."+name)
	}
	w.Must(destroy...)
	expect(false)

	ovn.Nbctl("lsp-del", upstream)
	w.Destroy()
	for _, table := range []string{"Logical_Switch", "Logical_Router", "NAT", "Load_Balancer", "Gateway_Chassis", "DHCP_Options"} {
		harness.Equal(t, "rows of "+table, ovn.Nbctl("list", table), "")
	}
}
