package ovn_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

const (
	vmMAC = "56:6f:00:00:00:01"
	vmIP  = "10.0.0.100"
)

// site is a router between a physical network and one with a VM on it.
type site struct {
	*sdntest.SDN
	db                                  *ovn.Client
	router, inside, outside, uplink, vm string
}

func connect(t *testing.T, settings ovn.Settings) *ovn.Client {
	client := ovn.New(func(context.Context) (ovn.Settings, error) { return settings, nil })
	t.Cleanup(client.Close)
	return client
}

func settingsOf(s *sdntest.SDN) ovn.Settings {
	return ovn.Settings{Address: s.NorthboundTLS, Trust: s.Trust, CertFile: s.PKI.ClientCertFile, KeyFile: s.PKI.ClientKeyFile}
}

func newSite(t *testing.T, s *sdntest.SDN) *site {
	at := &site{SDN: s, db: connect(t, settingsOf(s))}
	at.outside = s.Create("network", `{"name": "outside", "port_security_enabled": false,
		"provider:network_type": "flat", "provider:physical_network": "uplink"}`)
	at.uplink = s.Create("subnet", `{"network_id": %q, "cidr": "192.168.0.0/24", "ip_version": 4, "gateway_ip": "192.168.0.1"}`, at.outside)
	at.router = s.Create("router", `{"external_gateway_info": {"network_id": %q, "enable_snat": false,
		"external_fixed_ips": [{"subnet_id": %q, "ip_address": "192.168.0.200"}]}}`, at.outside, at.uplink)
	at.inside, at.vm = tenant(s, at.router)
	return at
}

// tenant puts a network with a VM at vmIP behind router.
func tenant(s *sdntest.SDN, router string) (network, vm string) {
	network = s.Create("network", `{"name": "inside", "port_security_enabled": false}`)
	subnet := s.Create("subnet", `{"network_id": %q, "cidr": "10.0.0.0/24", "ip_version": 4, "gateway_ip": "10.0.0.1"}`, network)
	s.Do(http.MethodPut, "routers/"+router+"/add_router_interface", `{"subnet_id": %q}`, subnet)
	return network, newPort(s, network, vmMAC, vmIP)
}

func newPort(s *sdntest.SDN, network, mac, ip string) string {
	return s.Create("port", `{"network_id": %q, "mac_address": %q, "fixed_ips": [{"ip_address": %q}]}`, network, mac, ip)
}

func onSite(t *testing.T, test func(*testing.T, *site)) {
	sdntest.OnBoth(t, func(t *testing.T, s *sdntest.SDN) { test(t, newSite(t, s)) })
}

// everyType has a rule of each type, each for the VM.
func everyType() []ovn.NAT {
	return []ovn.NAT{
		{ID: ovn.NewID(), Name: "in", Type: ovn.DNAT, ExternalIP: "192.168.0.201", LogicalIP: vmIP},
		{ID: ovn.NewID(), Name: "out", Type: ovn.SNAT, ExternalIP: "192.168.0.202", LogicalIP: "10.0.0.0/24"},
		{ID: ovn.NewID(), Name: `оба "пути"`, Type: ovn.OneToOne, ExternalIP: "192.168.0.203", LogicalIP: vmIP},
		{ID: ovn.NewID(), Name: "floating", Type: ovn.FloatingIP, ExternalIP: "192.168.0.204", LogicalIP: vmIP},
		{
			ID: ovn.NewID(), Name: "ssh", Type: ovn.PAT, Protocol: "tcp",
			ExternalIP: "192.168.0.205", ExternalPort: 2222, LogicalIP: vmIP, LogicalPort: 22,
		},
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func (at *site) rule(t *testing.T, id string) ovn.NAT {
	t.Helper()
	rule, _, err := at.db.NATRule(t.Context(), at.router, id)
	must(t, err)
	return rule
}

func (at *site) condition(t *testing.T, id string) ovn.Condition {
	t.Helper()
	_, condition, err := at.db.NATRule(t.Context(), at.router, id)
	must(t, err)
	return condition
}
