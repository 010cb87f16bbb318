package sdn

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/realovn"
	"terraform-provider-zvirt/simulator/sdn"
)

const upstream, upstreamMAC, remote = "upstream", "02:00:00:00:99:01", "203.0.113.5"

// wired is a workspace on real OVN, which it reaches over TLS.
type wired struct {
	*harness.Workspace
	*realovn.OVN
	t *testing.T
}

func newWired(t *testing.T) wired {
	t.Parallel()
	pki := realovn.NewPKI(t)
	ovn := realovn.Start(t, realovn.Options{TLS: pki})
	w := harness.Open(t, harness.Terraform, simulator.Options{OVNNorthbound: ovn.Northbound})
	ca, err := os.ReadFile(pki.CAFile)
	if err != nil {
		t.Fatal(err)
	}
	w.Env = append(w.Env, "ZVIRT_OVN_NORTHBOUND="+ovn.NorthboundTLS, "ZVIRT_CA_PEM="+string(ca),
		"ZVIRT_OVN_CERT_FILE="+pki.ClientCertFile, "ZVIRT_OVN_KEY_FILE="+pki.ClientKeyFile)
	return wired{w, ovn, t}
}

// outsider stands in for the physical network, by a port at the gateway's next hop.
func (w wired) outsider() sdn.Port {
	w.Nbctl("lsp-add", w.ID("zvirt_sdn_network.external"), upstream, "--", "lsp-set-addresses", upstream, upstreamMAC+" 192.168.0.1")
	return sdn.Port{ID: upstream, MAC: upstreamMAC, IP: remote}
}

// hop returns the MAC address of a router's interface.
func (w wired) hop(address string) string {
	return strings.Trim(w.Nbctl("get", "Logical_Router_Port", "lrp"+w.ID(address), "mac"), "\"\n")
}

// packet goes from a port to an address, by way of a MAC address. fields are those of its protocol.
func packet(from sdn.Port, via, to, fields string) string {
	family := "ip4"
	if strings.Contains(to, ":") {
		family = "ip6"
	}
	return fmt.Sprintf(`inport == %q && eth.src == %s && eth.dst == %s && %s.src == %s && %[4]s.dst == %[6]s && ip.ttl == 64 && %s`,
		from.ID, from.MAC, via, family, from.IP, to, fields)
}

func tcp(from, to int) string { return fmt.Sprintf("tcp.src == %d && tcp.dst == %d", from, to) }

// shows checks whether a trace ends at a port, and has all of some phrases.
func (w wired) shows(what string, want bool, trace, port string, phrases ...string) {
	w.t.Helper()
	got := (port == "" || realovn.Delivered(trace, port)) &&
		!slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(trace, phrase) })
	if got != want {
		w.t.Errorf("%s is %t, in this trace:\n%s", what, got, trace)
	}
}
