package ovn_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/simulator/realovn"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

const (
	upstreamMAC = "02:00:00:00:99:01"
	nestedMAC   = "02:00:00:00:77:01"
)

func (at *site) routerMAC(network string) string {
	for _, port := range at.Contents().Ports {
		if port.NetworkID == network && port.DeviceID == at.router {
			return strings.Trim(at.OVN.Nbctl("get", "Logical_Router_Port", "lrp"+port.ID, "mac"), "\"\n")
		}
	}
	return ""
}

func tcp(port, fromMAC, toMAC, from, to string, toPort int) string {
	return fmt.Sprintf(`inport == %q && eth.src == %s && eth.dst == %s && ip4.src == %s && ip4.dst == %s && `+
		`ip.ttl == 64 && tcp.src == 40000 && tcp.dst == %d`,
		port, fromMAC, toMAC, from, to, toPort)
}

func TestEachTypeTranslatesAPacket(t *testing.T) {
	at := newSite(t, sdntest.StartReal(t))
	upstream := newPort(at.SDN, at.outside, upstreamMAC, "192.168.0.1")
	must(t, at.db.SetGatewayChassis(t.Context(), at.router, []ovn.Chassis{{Name: "host-01.example.com"}}))
	gateway, err := at.db.Gateway(t.Context(), at.router)
	must(t, err)
	outerMAC, innerMAC := gateway.MAC, at.routerMAC(at.inside)

	for _, rule := range everyType() {
		translated := func(toMAC string) (in, out bool) {
			inbound := at.OVN.Trace(tcp(upstream, upstreamMAC, toMAC, "203.0.113.5", rule.ExternalIP, 2222))
			outbound := at.OVN.Trace(tcp(at.vm, vmMAC, innerMAC, vmIP, "203.0.113.5", 443))
			if rule.Type == ovn.PAT && !strings.Contains(inbound, "backends="+vmIP+":22)") {
				inbound = ""
			}
			translated := strings.Contains(outbound, "ip4.src="+rule.ExternalIP)
			return realovn.Delivered(inbound, at.vm), realovn.Delivered(outbound, upstream) && translated
		}
		must(t, at.db.CreateNAT(t.Context(), at.router, rule))
		toMAC := outerMAC
		if rule.Type == ovn.FloatingIP {
			toMAC = *at.Contents().NAT[0].ExternalMAC
		}
		if in, out := translated(toMAC); in != (rule.Type != ovn.SNAT) || out != (rule.Type != ovn.DNAT && rule.Type != ovn.PAT) {
			t.Errorf("%s: translates inbound %t, outbound %t", rule.Type, in, out)
		}
		must(t, at.db.DeleteNAT(t.Context(), at.router, rule.ID))
		if in, out := translated(toMAC); in || out {
			t.Errorf("%s, deleted: translates inbound %t, outbound %t", rule.Type, in, out)
		}
	}
}

func TestMACLearningKeepsSecurityGroups(t *testing.T) {
	at := newSite(t, sdntest.StartReal(t))
	peer := newPort(at.SDN, at.inside, upstreamMAC, "10.0.0.5")
	group := at.Create("security_group", `{"name": "ssh"}`)
	at.Create("security_group_rule", `{"security_group_id": %q, "direction": "ingress", "protocol": "tcp",
		"port_range_min": 22, "port_range_max": 22}`, group)
	at.Do(http.MethodPut, "ports/"+at.vm, `{"port": {"port_security_enabled": true, "security_groups": [%q]}}`, group)

	type behaviour struct{ Learns, NestedSends, NestedGetsSSH, NestedGetsHTTP, OwnGetsSSH, OwnGetsHTTP bool }
	observe := func() behaviour {
		gets := func(mac string, port int) bool {
			return realovn.Delivered(at.OVN.Trace(tcp(peer, upstreamMAC, mac, "10.0.0.5", "10.0.0.77", port)), at.vm)
		}
		sent := at.OVN.Trace(tcp(at.vm, nestedMAC, upstreamMAC, "10.0.0.77", "10.0.0.5", 80))
		return behaviour{
			strings.Contains(sent, "put_fdb"), realovn.Delivered(sent, peer),
			gets(nestedMAC, 22), gets(nestedMAC, 80), gets(vmMAC, 22), gets(vmMAC, 80),
		}
	}
	plain := behaviour{OwnGetsSSH: true}
	same(t, plain, observe())

	// The address "unknown" alone achieves nothing while the anti-spoofing filter is there.
	at.OVN.Nbctl("add", "Logical_Switch_Port", at.vm, "addresses", "unknown")
	same(t, plain, observe())

	must(t, at.db.SetMACLearning(t.Context(), at.vm, true))
	same(t, behaviour{Learns: true, NestedSends: true, NestedGetsSSH: true, OwnGetsSSH: true}, observe())

	must(t, at.db.SetMACLearning(t.Context(), at.vm, false))
	same(t, plain, observe())
}
