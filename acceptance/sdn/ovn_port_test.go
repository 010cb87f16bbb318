package sdn

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestRealOVNAnswersDHCP(t *testing.T) {
	w := newWired(t)
	const inClosed = "security_group_ids = [zvirt_security_group.closed.id]"
	manifest := func(name, mac string) string {
		return tierOf("four", "10.0.0") + tf.Resource("zvirt_sdn_network", "six", `name = "six"`, "cluster_ids = [local.cluster]") +
			tf.Resource("zvirt_subnet", "six", "network_id = zvirt_sdn_network.six.id", `cidr = "fd00::/64"`, "name = "+name) +
			tf.Resource("zvirt_security_group", "closed", `name = "closed"`, "allow_all_egress = false") +
			tf.LinuxVM("web", tf.Block("nic =", nicOn("four", "four", inClosed, fixedIP("four", "10.0.0.100")),
				nicOn("six", "six", inClosed, fixedIP("six", "fd00::100")),
				"plain = { vnic_profile_id = zvirt_sdn_network.four.vnic_profile_id, mac = "+mac+" }"))
	}
	ask := func(nic, from, via, to, ports string) string {
		port := w.Port("web", nic)
		port.IP = from
		return w.Trace(packet(port, via, to, ports))
	}
	answers := func(when string) {
		for _, nic := range []string{"four", "plain"} {
			w.shows("DHCP on "+nic+" "+when, true,
				ask(nic, "0.0.0.0", "ff:ff:ff:ff:ff:ff", "255.255.255.255", "udp.src == 68 && udp.dst == 67"),
				w.Port("web", nic).ID, "offerip = "+w.Port("web", nic).IP)
		}
		w.shows("DHCPv6 "+when, true, ask("six", "fe80::1", "33:33:00:01:00:02", "ff02::1:2", "udp.src == 546 && udp.dst == 547"),
			w.Port("web", "six").ID, "ia_addr = fd00::100")
	}
	w.Apply(manifest(`"old"`, "null"))
	answers("at first")
	plain := w.Port("web", "plain")
	w.shows("the closed group lets other UDP out", false,
		ask("four", "10.0.0.100", plain.MAC, plain.IP, "udp.src == 68 && udp.dst == 67"), "", "egress(")
	w.Apply(manifest(`"new"`, `"56:6f:00:00:09:09"`), "-replace=zvirt_subnet.four")
	answers("after a rename, a new MAC and a new subnet")
}

func TestRealOVNPassesWhatARuleSaysAndNoMore(t *testing.T) {
	w := newWired(t)
	icmp := func(kind, code int) string { return fmt.Sprintf("icmp4.type == %d && icmp4.code == %d", kind, code) }
	// Each rule has a packet that it passes, and one that no rule does. They come from the peer, unless a stranger is named.
	rules := []struct{ lines, passes, stopped string }{
		{`protocol = "tcp", port_range_min = 22, port_range_max = 22`, tcp(1, 22), tcp(22, 23)},
		{`protocol = "17", port_range_min = 100, port_range_max = 200`, "udp.dst == 200", "udp.dst == 201"},
		{`protocol = "sctp", port_range_max = 10`, "sctp.dst == 10", "sctp.dst == 11"},
		{`protocol = "icmp", port_range_min = 8`, icmp(8, 0), icmp(13, 0)},
		{`protocol = "icmp", port_range_min = 0, port_range_max = 3`, icmp(0, 3), icmp(3, 3)},
		{`protocol = "icmp", port_range_min = 11, port_range_max = 0`, icmp(11, 0), icmp(11, 1)},
		{`protocol = "vrrp"`, "ip.proto == 112", "ip.proto == 47"},
		{
			`protocol = "tcp", port_range_min = 80, port_range_max = 80, remote_ip_prefix = "10.0.0.2/32"`,
			tcp(1, 80), "stranger " + tcp(1, 80),
		},
		{
			`protocol = "tcp", port_range_min = 81, port_range_max = 81, remote_group_id = zvirt_security_group.b.id`,
			tcp(1, 81), "stranger " + tcp(1, 81),
		},
		{`protocol = "icmpv6", port_range_min = 128`, "six icmp6.type == 128", "six icmp6.type == 129"},
		{`protocol = "tcp", port_range_min = 82, port_range_max = 82, ethertype = "IPv6"`, "six " + tcp(1, 82), tcp(1, 82)},
	}
	manifest := tierOf("app", "10.0.0") + `resource "zvirt_security_group" "a" { name = "a" }` + "\n" +
		tf.Resource("zvirt_security_group", "b", `name = "b"`, "allow_all_egress = false") +
		tf.Resource("zvirt_security_group_rule", "out", `for_each = { IPv4 = "10.0.0.100/32", IPv6 = "fd00::/64" }`,
			"security_group_id = zvirt_security_group.b.id", `direction = "egress"`, "remote_ip_prefix = each.value") +
		tf.LinuxVM("web", tf.Block("nic =", nicOn("server", "app", inA, fixedIP("app", "10.0.0.100")),
			nicOn("peer", "app", inB, fixedIP("app", "10.0.0.2")),
			nicOn("stranger", "app", "security_groups_enabled = false", fixedIP("app", "10.0.0.3"))))
	for i, rule := range rules {
		manifest += ruleOf(fmt.Sprint("r", i), strings.Split(rule.lines, ", ")...)
	}
	w.Apply(manifest)
	server, peer, stranger := w.Port("web", "server"), w.Port("web", "peer"), w.Port("web", "stranger")
	send := func(fields string) string {
		from, to := peer, server.IP
		if rest, is := strings.CutPrefix(fields, "stranger "); is {
			from, fields = stranger, rest
		} else if rest, is := strings.CutPrefix(fields, "six "); is {
			from.IP, to, fields = "fd00::2", "fd00::100", rest
		}
		return w.Trace(packet(from, server.MAC, to, fields))
	}
	for _, rule := range rules {
		w.shows(rule.lines+" passes "+rule.passes, true, send(rule.passes), server.ID)
		w.shows(rule.lines+" passes "+rule.stopped, false, send(rule.stopped), server.ID)
	}
	w.shows("an egress rule passes another address", false, w.Trace(packet(peer, stranger.MAC, stranger.IP, tcp(1, 22))), stranger.ID)
	w.shows("an open group does", true, w.Trace(packet(server, stranger.MAC, stranger.IP, tcp(1, 22))), stranger.ID)
}
