package sdn

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/realovn"
	"terraform-provider-zvirt/simulator/sdn"
)

const webInterface, dbInterface = `zvirt_router_interface.tier["web"]`, `zvirt_router_interface.tier["db"]`

// TestRealOVNTranslatesEachNATType adds the other NAT types to the example.
func TestRealOVNTranslatesEachNATType(t *testing.T) {
	w := newWired(t)
	access := w.Env
	w.Env = slices.Concat(access,
		[]string{"ZVIRT_OVN_CERT_FILE=" + w.Sim.OVNCertFile, "ZVIRT_OVN_KEY_FILE=" + w.Sim.OVNKeyFile, "ZVIRT_RETRY_TIMEOUT=1s"})
	w.PlanFails(harness.Example(t, "two-tier-network")).Says("OVN access needed", "that this CA issued ovn_cert_file")
	w.Env = access
	open := func(name, ip string) string {
		return nicOn(name, `tier["web"]`, "security_groups_enabled = false", fixedIP(`tier["web"]`, ip))
	}
	w.Apply(harness.Example(t, "two-tier-network") +
		tf.Resource("zvirt_security_group_rule", "open_ssh", `security_group_id = zvirt_security_group.tier["web"].id`,
			`direction = "ingress"`, `protocol = "tcp"`, "port_range_min = 22", "port_range_max = 22") +
		tf.LinuxVM("open", tf.Block("nic =", open("dnat", "10.0.1.21"), open("nat", "10.0.1.22"), open("fip", "10.0.1.23"))) +
		tf.NATRule("dnat", "dnat", "192.168.0.211", "10.0.1.21") + tf.NATRule("nat", "nat", "192.168.0.212", "10.0.1.22") +
		tf.NATRule("fip", "fip", "192.168.0.213", "10.0.1.23", "depends_on = [zvirt_vm.open, zvirt_router_interface.tier]"))

	outsider, outer, inner, floating := w.outsider(), w.Attr("zvirt_router.edge", "gateway.mac_address"), w.hop(webInterface), ""
	for _, row := range w.Router("edge").NAT {
		if row.ExternalMAC != nil {
			floating = *row.ExternalMAC
		}
	}
	web, neighbour := w.Port("web", "nic1"), w.Port("open", "dnat")
	inbound := func(what string, want bool, to sdn.Port, via, ip string, port, innerPort int) {
		w.shows(what+" arrives", want, w.Trace(packet(outsider, via, ip, tcp(40000, port))), to.ID)
		w.shows("the reply to "+what+" is translated back", want, w.TraceReply(packet(to, inner, remote, tcp(innerPort, 40000))),
			upstream, "lr_out_undnat", "ip4.src == "+to.IP)
	}
	outbound := func(what string, want bool, from sdn.Port, via, ip string) {
		w.shows(what+" leaves", want, w.Trace(packet(from, inner, remote, tcp(40000, 443))), upstream, "ip4.src="+ip)
		w.shows("the reply to "+what+" is translated back", want, w.TraceReply(packet(outsider, via, ip, tcp(443, 40000))),
			"", "lr_in_unsnat", "ip4.dst == "+ip+" && inport")
	}
	expect := func(want bool) {
		outbound("snat", want, web, outer, "192.168.0.200")
		inbound("pat", want, web, outer, "192.168.0.202", 2222, 22)
		inbound("dnat", want, neighbour, outer, "192.168.0.211", 443, 443)
		for kind, to := range map[string][2]string{"nat": {outer, "192.168.0.212"}, "fip": {floating, "192.168.0.213"}} {
			inbound(kind, want, w.Port("open", kind), to[0], to[1], 443, 443)
			outbound(kind, want, w.Port("open", kind), to[0], to[1])
		}
		announced := w.Sbctl("--bare", "--columns=nat_addresses", "find", "Port_Binding", "logical_port="+w.Router("edge").GatewayPortID)
		for _, ip := range []string{"192.168.0.202", "192.168.0.211", "192.168.0.212", "192.168.0.213"} {
			w.shows(ip+" is announced", want, announced, "", ip)
		}
	}
	expect(true)
	w.shows("the switch translates a pat for a neighbour", true, w.Trace(packet(neighbour, inner, "192.168.0.202", tcp(40000, 2222))),
		web.ID, "ls_in_lb ", "backends=10.0.1.10:22")

	destroy := []string{"destroy", "-auto-approve"}
	for _, name := range []string{"outbound", "ssh", "dnat", "nat", "fip"} {
		destroy = append(destroy, "-target=zvirt_router_nat."+name)
	}
	w.Must(destroy...)
	expect(false)
	w.Nbctl("lsp-del", upstream)
	w.Destroy()
	for _, table := range []string{"Logical_Switch", "Logical_Router", "NAT", "Load_Balancer", "Gateway_Chassis", "DHCP_Options"} {
		harness.Equal(t, "rows of "+table, w.Nbctl("list", table), "")
	}
}

func TestRealOVNBalances(t *testing.T) {
	w := newWired(t)
	manifest := harness.Example(t, "two-tier-network") +
		tf.LinuxVM("client", tf.Block("nic =", nicOn("nic1", `tier["web"]`, fixedIP(`tier["web"]`, "10.0.1.30")))) +
		tf.Resource("zvirt_security_group_rule", "dns", `security_group_id = zvirt_security_group.tier["web"].id`,
			`direction = "ingress"`, `protocol = "udp"`) +
		tf.Resource("zvirt_load_balancer", "dns", "router_id = zvirt_router.edge.id", `ip_address = "10.0.1.53"`, "port = 53",
			`protocol = "udp"`, "session_affinity = true", `members = [for n in [10, 11] : { ip_address = "10.0.1.${n}", port = 5353 }]`)
	w.Apply(manifest)
	outsider, client, db := w.outsider(), w.Port("client", "nic1"), w.Port("db", "nic1")
	outer, inner := w.Attr("zvirt_router.edge", "gateway.mac_address"), w.hop(webInterface)
	const both, query = "backends=10.0.1.10:8443,10.0.1.11:8443", "udp.src == 40000 && udp.dst == 53"
	https := func(from sdn.Port, via string) string { return packet(from, via, "192.168.0.201", tcp(40000, 443)) }
	for _, name := range []string{"web", "web2"} {
		member := w.Port(name, "nic1")
		chosen := "--lb-dst=" + member.IP + ":8443"
		w.shows("from outside to "+name, true, w.Trace(https(outsider, outer), chosen), member.ID, both)
		w.shows("its reply", true, w.TraceReply(packet(member, inner, remote, tcp(8443, 40000))), upstream, "lr_out_undnat")
		w.shows("its reply to a neighbour", true, w.TraceReply(packet(member, client.MAC, client.IP, tcp(8443, 40000))), client.ID, "ct_lb")
	}
	// On a switch, ovn-trace cannot be told which member to choose.
	fromInside := func(what, flow string, phrases ...string) {
		trace, chosen := w.Trace(flow), w.Port("web", "nic1").ID
		if !realovn.Delivered(trace, chosen) {
			chosen = w.Port("web2", "nic1").ID
		}
		w.shows(what, true, trace, chosen, append(phrases, "ls_in_lb ")...)
	}
	fromInside("from the members' own subnet", https(client, inner), both)
	fromInside("UDP to the inside address", packet(client, inner, "10.0.1.53", query), `hash_fields="ip_src"`)
	fromInside("the same from another subnet", packet(db, w.hop(dbInterface), "10.0.1.53", query), `hash_fields="ip_src"`)
	w.shows("another port is served", false, w.Trace(packet(outsider, outer, "192.168.0.201", tcp(40000, 80))), "", "backends=")
	w.shows("the inside address is answered for", true, w.Trace(fmt.Sprintf(
		`inport == %q && eth.src == %s && eth.dst == ff:ff:ff:ff:ff:ff && `+
			`arp.op == 1 && arp.sha == %[2]s && arp.spa == %s && arp.tpa == 10.0.1.53`, client.ID, client.MAC, client.IP)),
		client.ID, "arp.op = 2")

	monitor := func(field string) string {
		return strings.TrimSpace(w.Sbctl("--bare", "--columns="+field, "find", "Service_Monitor", "ip=10.0.1.11"))
	}
	w.Must("apply", "-auto-approve", `-replace=zvirt_vm.tier["web2"]`)
	w.PlansNothing()
	harness.Equal(t, "the probe", []string{monitor("logical_port"), monitor("src_ip")}, []string{w.Port("web2", "nic1").ID, "10.0.1.254"})
	w.Sbctl("set", "Service_Monitor", monitor("_uuid"), "status=offline")
	w.shows("a failed member is left out", true, w.Trace(https(outsider, outer)), w.Port("web", "nic1").ID, "backends=10.0.1.10:8443)")
}
