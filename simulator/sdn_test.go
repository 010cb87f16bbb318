package simulator_test

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/sdn"
)

// site is a simulator whose calls must succeed, and are waited for.
type site struct {
	*simulator.Simulator
	t *testing.T
}

func (s site) do(method, path, body string, values ...any) engine.Reply {
	s.t.Helper()
	reply := s.Do(method, path, fmt.Sprintf(body, values...))
	check(s.t, reply.Err())
	s.WaitIdle()
	return reply
}

func (s site) add(kind string, fields map[string]any) (id string) {
	s.t.Helper()
	var reply map[string]struct{ ID string }
	check(s.t, s.SDN.Call("POST", strings.ReplaceAll(kind, "_", "-")+"s", map[string]any{kind: fields}, &reply))
	return reply[kind].ID
}

func (s site) snapshot() sdn.Snapshot {
	snapshot, err := s.SDN.Snapshot()
	check(s.t, err)
	return snapshot
}

// wire moves the NIC of a new VM to the engine's network of that name.
func (s site) wire(network string) (vm, nic, profile string) {
	id := s.do("GET", "/networks?search=name%3D"+network, "").Get("network/@id")
	profile = s.do("GET", "/networks/"+id+"/vnicprofiles", "").Get("vnic_profile/@id")
	vm = "/vms/" + s.do("POST", "/vms", newVM).ID
	nic = s.do("GET", vm+"/nics", "").Get("nic/@id")
	s.do("PUT", vm+"/nics/"+nic, `<nic><vnic_profile id="%s"/></nic>`, profile)
	return vm, nic, profile
}

func TestTheEngineBindsAndReleasesPorts(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	network := s.add("network", map[string]any{"name": "inner"})
	subnet := s.add("subnet", map[string]any{"network_id": network, "cidr": "10.1.0.0/24", "ip_version": 4})
	check(t, s.SyncSDN())
	vm, nic, profile := s.wire("inner")
	if ports := s.snapshot().Ports; ports != nil {
		t.Fatalf("a stopped VM has ports: %v", ports)
	}
	early := s.add("port", map[string]any{
		"network_id": network, "device_owner": "oVirt", "device_id": nic,
		"fixed_ips": []any{map[string]any{"subnet_id": subnet, "ip_address": "10.1.0.50"}},
	})
	group := s.add("security_group", map[string]any{"name": "web"})
	s.do("PUT", "/vnicprofiles/"+profile, `<vnic_profile><custom_properties>`+
		`<custom_property><name>SecurityGroups</name><value>%s</value></custom_property>`+
		`</custom_properties></vnic_profile>`, group)
	s.do("POST", vm+"/start", "<action/>")
	port, _ := s.snapshot().PortOf(nic)
	view, _ := s.VM("a")
	inGroup := strings.Contains(fmt.Sprint(port.Groups), group)
	if port.ID != early || !port.Dynamic || view.NICs[0].Addresses[0] != port.IP || !inGroup {
		t.Errorf("the port is %+v and the NIC %+v", port, view.NICs[0])
	}

	second := s.do("POST", vm+"/nics", `<nic><name>nic2</name><vnic_profile id="%s"/></nic>`, profile).ID
	if _, ok := s.snapshot().PortOf(second); !ok {
		t.Error("a hot-plugged NIC has no port")
	}
	if reply := s.Do("PUT", vm+"/nics/"+second, "<nic><vnic_profile/></nic>"); reply.Status != 400 {
		t.Errorf("rewiring a plugged NIC: %s", reply.Body)
	}
	s.do("PUT", vm+"/nics/"+second, "<nic><plugged>false</plugged><vnic_profile/></nic>")
	s.do("POST", vm+"/stop", "<action/>")
	if ports := s.snapshot().Ports; len(ports) != 1 {
		t.Errorf("after a rewiring and a stop: %v", ports)
	}
	s.do("DELETE", vm, "")
	if ports := s.snapshot().Ports; ports != nil {
		t.Errorf("after the removal: %v", ports)
	}
}

func TestAnExternalNetworkHasTwoSides(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	before := s.State()
	id := s.do("POST", "/networks", `<network><name>outer</name><data_center id="%s"/>`+
		`<external_provider id="%s"/><external_provider_physical_network id="%s"/></network>`,
		s.IDs.DataCenter, s.IDs.SDNProvider, s.IDs.Network).ID
	reply := s.Do("POST", "/clusters/"+s.IDs.Cluster+"/networks", `<network id="`+id+`"/>`)
	if !strings.Contains(reply.Body, "cannot be set as required") {
		t.Errorf("attaching by default: %s", reply.Body)
	}
	s.do("DELETE", "/networks/"+id, "")
	left := s.snapshot().Networks[0]
	if left.PhysicalNetwork != "ovirtmgmt" || s.State()["/sdn/networks/"+left.ID] == "" {
		t.Errorf("the SDN's side is %+v", left)
	}

	path := "/openstacknetworkproviders/" + s.IDs.SDNProvider + "/networks/" + left.ID + "/import"
	body := "<action><data_center><name>Default</name></data_center></action>"
	s.do("POST", path, "%s", body)
	if reply := s.Do("POST", path, body); reply.Status != http.StatusConflict {
		t.Errorf("a second import: %s", reply.Body)
	}
	check(t, s.SDN.Call("DELETE", "networks/"+left.ID, nil, nil))
	check(t, s.SyncSDN())
	if diff := cmp.Diff(before, s.State()); diff != "" {
		t.Error(diff)
	}
}

func TestTheSDNSharesTokensLogAndFaults(t *testing.T) {
	sim := start(t, simulator.Options{})
	user, networks := signIn(t, sim), sim.Do("GET", "/openstacknetworkproviders", "").Get("openstack_network_provider/url")+"/v2.0/networks"
	sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/v2.0/networks"}, Times: 1, Refuse: simulator.Unavailable()})
	user.expect(503, "", "GET", networks, "")
	user.expect(200, "networks", "GET", networks, "")
	sim.ExpireTokens()
	user.expect(401, "", "GET", networks, "")
	const credentials = `{"auth":{"passwordCredentials":{"username":%q,"password":%q}}}`
	user.expect(200, "access", "POST", sim.SDN.AuthURL+"tokens", fmt.Sprintf(credentials, sim.Username, sim.Password))
	user.expect(403, "", "POST", sim.SDN.AuthURL+"tokens", fmt.Sprintf(credentials, sim.LimitedUsername, sim.LimitedPassword))
	if logged := sim.Matching(simulator.Match{Func: func(r simulator.Request) bool { return r.SDN }}); len(logged) != 5 {
		t.Errorf("logged %v", logged)
	}
}

func TestTheOVNCredentialsOpenTheDatabase(t *testing.T) {
	sim := start(t, simulator.Options{})
	certificate, err := tls.LoadX509KeyPair(sim.OVNCertFile, sim.OVNKeyFile)
	check(t, err)
	config := sim.HTTPClient().Transport.(*http.Transport).TLSClientConfig
	config.Certificates = []tls.Certificate{certificate}
	connection, err := (&tls.Dialer{Config: config}).DialContext(t.Context(), "tcp", strings.TrimPrefix(sim.SDN.Northbound, "ssl:"))
	check(t, err)
	defer connection.Close()
	fmt.Fprint(connection, `{"id":1,"method":"list_dbs","params":[]}`)
	reply := make([]byte, 256)
	if n, err := connection.Read(reply); !strings.Contains(string(reply[:n]), "OVN_Northbound") {
		t.Errorf("got %q, %v", reply[:n], err)
	}
}
