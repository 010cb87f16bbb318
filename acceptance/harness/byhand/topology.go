package byhand

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client/ovn"
)

// Topology is a software-defined network that no provider made. Its router, edge, has a gateway
// at 198.51.100.2, an interface on the first of the subnets 172.16.N.0/24, and two NAT rules.
type Topology struct {
	OuterNetwork string   `json:"outer_network"`
	OuterSubnet  string   `json:"outer_subnet"`
	Subnets      []string `json:"subnets"`
	// Profile puts a NIC on the first subnet.
	Profile string `json:"profile"`
	Group   string `json:"group"`

	// The ids of the router, of its interface and of its DNAT rule.
	Edge, EdgePort, EdgeDNAT string `json:"-"`

	t       *testing.T
	w       *harness.Workspace
	db      *ovn.Client
	network string
}

// NewTopology builds the network.
func NewTopology(t *testing.T, w *harness.Workspace) *Topology {
	s := &Topology{t: t, w: w, EdgeDNAT: ovn.NewID()}
	s.db = ovn.New(func(context.Context) (ovn.Settings, error) {
		settings := ovn.Settings{
			Trust:    w.Sim.HTTPClient().Transport.(*http.Transport).TLSClientConfig,
			CertFile: w.Sim.OVNCertFile, KeyFile: w.Sim.OVNKeyFile,
		}
		for _, variable := range w.Sim.Env() {
			if address, ok := strings.CutPrefix(variable, "ZVIRT_OVN_NORTHBOUND="); ok {
				settings.Address = address
			}
		}
		return settings, nil
	})
	t.Cleanup(s.db.Close)

	s.OuterNetwork, s.OuterSubnet = Subnet(t, w.Sim, "outer", "198.51.100")
	for i := range 3 {
		network, subnet := Subnet(t, w.Sim, fmt.Sprint("inner", i), fmt.Sprint("172.16.", i))
		if s.Subnets = append(s.Subnets, subnet); i == 0 {
			s.network = network
		}
	}
	s.Group = SDN(t, w.Sim, http.MethodPost, "security-groups", "security_group", `{"name": "web"}`)
	s.Edge, s.EdgePort = s.Router(fmt.Sprintf(`"name": "edge", "external_gateway_info": {"network_id": %q, "enable_snat": false,
		"external_fixed_ips": [{"subnet_id": %q, "ip_address": "198.51.100.2"}]}`, s.OuterNetwork, s.OuterSubnet), s.Subnets[0])
	dnat := ovn.NAT{ID: s.EdgeDNAT, Name: "web-in", Type: ovn.DNAT, ExternalIP: "198.51.100.3", LogicalIP: "172.16.0.9"}
	snat := ovn.NAT{ID: ovn.NewID(), Type: ovn.SNAT, ExternalIP: "198.51.100.4", LogicalIP: "172.16.0.0/24"}
	s.must(w.Sim.SyncSDN(),
		s.db.SetGatewayChassis(t.Context(), s.Edge, []ovn.Chassis{{Name: "host-02.example.com", Priority: 3}}),
		s.db.CreateNAT(t.Context(), s.Edge, dnat), s.db.CreateNAT(t.Context(), s.Edge, snat))
	for _, network := range w.Sim.Do("GET", "/datacenters/"+w.Sim.IDs.DataCenter+"/networks", "").Children {
		if network.Get("name") == "inner0" { // each data center has a copy
			s.Profile = w.Sim.Do("GET", "/networks/"+network.ID+"/vnicprofiles", "").Get("vnic_profile/@id")
		}
	}
	return s
}

func (s *Topology) must(errs ...error) {
	s.t.Helper()
	if err := errors.Join(errs...); err != nil {
		s.t.Fatal(err)
	}
}

// Router makes a router from members of a JSON object, with one interface.
func (s *Topology) Router(fields, subnetID string) (id, interfaceID string) {
	id = SDN(s.t, s.w.Sim, http.MethodPost, "routers", "router", "{%s}", fields)
	var reply struct {
		PortID string `json:"port_id"`
	}
	s.must(s.w.Sim.SDN.Call(http.MethodPut, "routers/"+id+"/add_router_interface", map[string]string{"subnet_id": subnetID}, &reply))
	return id, reply.PortID
}

// Guard moves the first NIC of a stopped VM to the first subnet, on a port with a fixed address, the security group and MAC learning.
// A start of the VM undoes the last in part, and relearn sets it again.
func (s *Topology) Guard(vmID, address string) (relearn func()) {
	nic := s.w.VM(vmID).NICs[0]
	s.w.ByHand("PUT", "/vms/"+vmID+"/nics/"+nic.ID, `<nic><vnic_profile id="`+s.Profile+`"/></nic>`)
	port := SDN(s.t, s.w.Sim, http.MethodPost, "ports", "port",
		`{"network_id": %q, "name": %q, "device_owner": "oVirt", "device_id": %q, "mac_address": %q,
		"fixed_ips": [{"subnet_id": %q, "ip_address": %q}], "port_security_enabled": true, "security_groups": [%q]}`,
		s.network, nic.Name, nic.ID, nic.MAC, s.Subnets[0], address, s.Group)
	relearn = func() { s.must(s.db.SetMACLearning(s.t.Context(), port, true)) }
	relearn()
	return relearn
}
