package sdn

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/sdn"
)

func TestWhatSomeoneElseBreaksShowsAndIsMended(t *testing.T) {
	w := harness.New(t)
	manifest := tierOf("app", "10.0.0") + groups +
		tf.Resource("zvirt_security_group", "closed", `name = "closed"`, "allow_all_egress = false") +
		tf.Resource("zvirt_sdn_network", "six", `name = "six"`) +
		tf.Resource("zvirt_subnet", "six", "network_id = zvirt_sdn_network.six.id", `cidr = "fd00::/64"`) +
		tf.LinuxVM("web", tf.Block("nic =", nicOn("nic1", "app", inA, fixedIP("app", "10.0.0.100"))))
	w.Apply(manifest)
	vm, port := "/vms/"+w.ID("zvirt_vm.web"), w.Port("web", "nic1")
	snapshot := w.ByHand(http.MethodPost, vm+"/snapshots", "<snapshot><description>then</description></snapshot>")
	w.ByHand(http.MethodPost, vm+"/stop", "<action/>")
	w.ByHand(http.MethodPost, vm+"/snapshots/"+snapshot+"/restore", "<action/>")
	harness.Equal(t, "ports after a restore", len(w.SDN().Ports), 0)
	// So the engine makes it anew, with a profile's SecurityGroups.
	byhand.SDN(t, w.Sim, http.MethodPost, "ports", "port", `{"network_id": %q, "device_owner": "oVirt", "device_id": %q,
		"mac_address": %q, "fixed_ips": [{"ip_address": %q}], "security_groups": [%q]}`,
		port.NetworkID, port.DeviceID, port.MAC, port.IP, port.Groups[0])
	byhand.SDN(t, w.Sim, http.MethodPut, "subnets/"+w.ID("zvirt_subnet.six"), "subnet", `{}`)
	closed := func() sdn.Group {
		all := w.SDN().Groups
		return all[slices.IndexFunc(all, func(g sdn.Group) bool { return g.Name == "closed" })]
	}
	byhand.SDN(t, w.Sim, http.MethodDelete, "security-group-rules/"+closed().Rules[0].ID, "", "{}")

	w.Apply(manifest).Says("in the security group Default too", "DHCPv6 does not answer", "does not allow the requests of DHCP")
	isMute := slices.ContainsFunc(w.SDN().Subnets, func(s sdn.Subnet) bool { return s.Mute })
	harness.Equal(t, "groups, DHCPv6 is mute, rules", []any{w.Port("web", "nic1").Groups, isMute, len(closed().Rules)},
		[]any{port.Groups, false, 2})
}

func TestPortsAreMendedWithoutOVNAccess(t *testing.T) {
	w := harness.New(t)
	w.Env = slices.Concat(w.Env, withoutOVN)
	network := tf.Resource("zvirt_sdn_network", "app", `name = "app"`, "cluster_ids = [local.cluster]")
	vm := func(mac string) string {
		return tf.LinuxVM("web", "nic = { nic1 = { vnic_profile_id = zvirt_sdn_network.app.vnic_profile_id, mac = "+mac+" } }")
	}
	subnet := func(lines ...string) string {
		return tf.Resource("zvirt_subnet", "app", append(lines, "network_id = zvirt_sdn_network.app.id")...)
	}
	w.Apply(network + vm("null"))
	harness.Equal(t, "has DHCP without a subnet", w.Port("web", "nic1").HasDHCP, false)
	w.Apply(network + vm("null") + subnet(`cidr = "10.0.0.0/24"`, `gateway_ip = "10.0.0.254"`)).Says("Gateway not reserved")
	harness.Equal(t, "has DHCP", w.Port("web", "nic1").HasDHCP, true)
	moved := network + vm(`"56:6f:00:00:09:09"`)
	w.Apply(moved + subnet(`cidr = "fd00::/64"`))
	port := w.Port("web", "nic1")
	harness.Equal(t, "port", []any{port.MAC, port.AntiSpoofing, port.StaleFilter, port.HasDHCP},
		[]any{"56:6f:00:00:09:09", true, false, true})
	w.PlanFails(moved + subnet(`cidr = "fd00::/64"`, `name = "six"`)).Says("stops DHCPv6 whenever it changes an IPv6 subnet")
	w.Env = append(w.Env, "ZVIRT_SDN_USERNAME="+w.Sim.LimitedUsername, "ZVIRT_SDN_PASSWORD="+w.Sim.LimitedPassword)
	w.Plan(network+vm(`"56:6f:00:00:09:0a"`)+subnet(`cidr = "fd00::/64"`), "-refresh=false").Says("The guest may be cut off")
}

func TestGatewayGoesOnlyToTheVMThatAsksForIt(t *testing.T) {
	w := harness.New(t)
	base := strings.Replace(tierOf("app", "10.0.0"), `"10.0.0.1"`, `"10.0.0.2"`, 1) +
		tf.LinuxVM("web", "depends_on = [zvirt_subnet.app]", tf.Block("nic =", nicOn("nic1", "app")))
	w.Apply(base)
	harness.Equal(t, "dynamic address", w.Port("web", "nic1").IP, "10.0.0.3")
	w.Apply(base + tf.LinuxVM("firewall", tf.Block("nic =", nicOn("nic1", "app", fixedIP("app", "10.0.0.2")))))
	port := w.Port("firewall", "nic1")
	harness.Equal(t, "the firewall's address", []any{port.IP, port.Dynamic}, []any{"10.0.0.2", false})
}

func TestAPortThatTheEngineLeftBlocksNothing(t *testing.T) {
	w := harness.New(t)
	base := tierOf("app", "10.0.0")
	w.Apply(base + tf.LinuxVM("web", "depends_on = [zvirt_subnet.app]", tf.Block("nic =", nicOn("nic1", "app"))))
	address, service := w.Port("web", "nic1").IP, engine.SDN{URL: w.Sim.SDN.URL, AuthURL: w.Sim.SDN.AuthURL}
	service.Call = func(_, _ string, _, _ any) error { return errors.New("connection refused") }
	w.Sim.ConnectSDN(service)
	w.Apply(base).Says("An SDN port is left behind")
	service.Call = w.Sim.SDN.Call
	w.Sim.ConnectSDN(service)
	w.Apply(base + tf.LinuxVM("next", tf.Block("nic =", nicOn("nic1", "app", fixedIP("app", address)))))
	harness.Equal(t, "ports", len(w.SDN().Ports), 2)
	w.Destroy().Omits("left behind")
}

func TestLinkUsesTheHostsNameForALongNetwork(t *testing.T) {
	w := harness.New(t)
	manifest := tf.Network("p", "a-physical-network-name") +
		tf.Resource("zvirt_sdn_network", "outer", `name = "outer"`, "physical_network = zvirt_network.p.name")
	w.Apply(manifest)
	onHosts := w.Attr("zvirt_network.p", "vdsm_name")
	harness.Equal(t, "link", []any{w.SDN().Networks[0].PhysicalNetwork, len(onHosts)}, []any{onHosts, 15})
	byhand.SDN(t, w.Sim, http.MethodPut, "networks/"+w.ID("zvirt_sdn_network.outer"), "network",
		`{"provider:network_type": "flat", "provider:physical_network": "a-physical-network-name"}`)
	w.Apply(manifest).Says("hosts call its physical network " + onHosts)
	w.PlanFails(manifest + tf.Resource("zvirt_sdn_network", "b", `name = "Bonds"`, "cluster_ids = [local.cluster]")).
		Says(`begins with "bond"`)
}

func TestSyncedNetworkIsImportedForTheSecondDataCenter(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	w := harness.Open(t, harness.Tofu, simulator.Options{SecondDataCenter: true})
	id := byhand.SDN(t, w.Sim, http.MethodPost, "networks", "network", `{"name": "app"}`)
	harness.Equal(t, "error of the engine's sync", w.Sim.SyncSDN(), nil)
	ids := w.Sim.IDs
	for cluster, dataCenter := range map[string]string{ids.Cluster: ids.DataCenter, ids.RemoteCluster: ids.RemoteDataCenter} {
		w.Apply(tf.Resource("zvirt_sdn_network", "app", `name = "app"`, `cluster_ids = ["`+cluster+`"]`) +
			tf.Import("zvirt_sdn_network.app", id))
		copied := w.Shown("/vnicprofiles/"+w.Attr("zvirt_sdn_network.app", "vnic_profile_id"), "network/@id")[0]
		harness.Equal(t, "data center", w.Shown("/networks/"+copied, "data_center/@id"), []string{dataCenter})
		w.Must("state", "rm", "zvirt_sdn_network.app")
	}
}

func TestNewMACThatThePortMissedIsADefect(t *testing.T) {
	w := harness.New(t)
	w.Env = slices.Concat(w.Env, withoutOVN)
	manifest := func(mac string) string {
		return tierOf("app", "10.0.0") + tf.LinuxVM("web", "depends_on = [zvirt_subnet.app]",
			"nic = { nic1 = { vnic_profile_id = zvirt_sdn_network.app.vnic_profile_id, mac = "+mac+" } }", `power_state = "down"`)
	}
	w.Apply(strings.Replace(manifest("null"), `"down"`, `"up"`, 1))
	w.Apply(manifest("null"))
	refusal := simulator.EngineFault(http.StatusBadRequest, "no")
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT", Path: "/v2.0/ports/*"}, Times: 1, Refuse: refusal})
	w.Write(manifest(`"56:6f:00:00:09:09"`))
	w.Fails("apply", "-auto-approve")
	w.Must("apply", "-auto-approve", "-refresh-only")
	w.Apply(manifest(`"56:6f:00:00:09:09"`)).Says("may let only its former MAC address through")
	port := w.Port("web", "nic1")
	harness.Equal(t, "port", []any{port.MAC, port.StaleFilter}, []any{"56:6f:00:00:09:09", false})
}

func TestFailedRenameStrandsNoCopy(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	w := harness.Open(t, harness.Tofu, simulator.Options{SecondDataCenter: true})
	named := func(name string) string {
		return tf.Resource("zvirt_sdn_network", "app", `name = "`+name+`"`, `cluster_ids = [local.cluster, "`+w.Sim.IDs.RemoteCluster+`"]`)
	}
	w.Apply(named("old"))
	profiles := w.Attr("zvirt_sdn_network.app", "vnic_profile_ids")
	refusal := simulator.EngineFault(http.StatusBadRequest, "no")
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT", Path: "/v2.0/networks/*"}, Times: 1, Refuse: refusal})
	w.Write(named("new"))
	w.Fails("apply", "-auto-approve")
	w.Apply(named("other"))
	harness.Equal(t, "profiles", w.Attr("zvirt_sdn_network.app", "vnic_profile_ids"), profiles)
}

func TestLinkStaysWhenAnotherDataCenterGetsItsLongName(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	w := harness.Open(t, harness.Tofu, simulator.Options{SecondDataCenter: true})
	w.Apply(tf.Network("p", "a-physical-network-name") +
		tf.Resource("zvirt_sdn_network", "outer", `name = "outer"`, "physical_network = zvirt_network.p.name"))
	w.ByHand(http.MethodPost, "/networks",
		`<network><name>a-physical-network-name</name><data_center id="`+w.Sim.IDs.RemoteDataCenter+`"/></network>`)
	w.PlansNothing()
}
