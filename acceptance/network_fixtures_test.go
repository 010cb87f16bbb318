package acceptance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/sdn"
)

var netWithoutOVN = []string{"ZVIRT_OVN_NORTHBOUND=", "ZVIRT_OVN_CERT_FILE=", "ZVIRT_OVN_KEY_FILE="}

// netByHand calls the SDN service behind the provider's back, and returns the id of the object of that kind in the reply.
func netByHand(t testing.TB, sim *simulator.Simulator, method, path, kind, fields string, args ...any) string {
	t.Helper()
	var reply map[string]struct{ ID string }
	if err := sim.SDN.Call(method, path, map[string]json.RawMessage{kind: fmt.Appendf(nil, fields, args...)}, &reply); err != nil {
		t.Fatalf("%s %s: %v", method, path, err)
	}
	return reply[kind].ID
}

// netSubnetByHand makes a network with the subnet PREFIX.0/24, whose gateway is PREFIX.1.
func netSubnetByHand(t testing.TB, sim *simulator.Simulator, name, prefix string) (networkID, subnetID string) {
	t.Helper()
	networkID = netByHand(t, sim, http.MethodPost, "networks", "network", `{"name": %q}`, name)
	return networkID, netByHand(t, sim, http.MethodPost, "subnets", "subnet",
		`{"network_id": %q, "ip_version": 4, "cidr": "%s.0/24", "gateway_ip": "%[2]s.1"}`, networkID, prefix)
}

func netContents(t testing.TB, w *harness.Workspace) sdn.Snapshot {
	t.Helper()
	snapshot, err := w.Sim.SDN.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func netRouter(t testing.TB, w *harness.Workspace, name string) sdn.Router {
	t.Helper()
	routers := netContents(t, w).Routers
	at := slices.IndexFunc(routers, func(router sdn.Router) bool { return router.Name == name })
	if at < 0 {
		t.Fatalf("no router %s among %+v", name, routers)
	}
	return routers[at]
}

// netTranslations lists a router's NAT rows and forwarded ports, sorted.
func netTranslations(router sdn.Router) (lines []string) {
	for _, row := range router.NAT {
		lines = append(lines, fmt.Sprintf("%s %s %s %s", row.Type, row.ExternalIP, row.LogicalIP, row.ExternalIDs["name"]))
	}
	for _, row := range router.LoadBalancers {
		lines = append(lines, fmt.Sprintf("%s %v %s", *row.Protocol, row.VIPs, row.Name))
	}
	slices.Sort(lines)
	return lines
}

func netGateway(networkID, subnetID, ip, chassis string) string {
	return fmt.Sprintf("gateway = {\nnetwork_id = %q\nexternal_fixed_ips = { subnet_id = %q, ip_address = %q }\ngateway_chassis = [%s]\n}", networkID, subnetID, ip, chassis)
}

// netRule is a NAT rule on zvirt_router.edge.
func netRule(name, kind, externalIP, logicalIP string, lines ...string) string {
	return resource("zvirt_router_nat", name, append(lines,
		fmt.Sprintf("router_id = zvirt_router.edge.id\ntype = %q\nexternal_ip = %q\nlogical_ip = %q", kind, externalIP, logicalIP))...)
}

func netImport(address, id string) string {
	return fmt.Sprintf("import {\nto = %s\nid = %q\n}\n", address, id)
}

// netTier is an SDN network in the default cluster with the subnet PREFIX.0/24. Its name is also the address of both.
func netTier(name, prefix string) string {
	return resource("zvirt_sdn_network", name, fmt.Sprintf("name = %q\ncluster_ids = [local.cluster]", name)) +
		resource("zvirt_subnet", name, fmt.Sprintf("network_id = zvirt_sdn_network.%s.id\ncidr = \"%s.0/24\"\ngateway_ip = \"%[2]s.1\"", name, prefix))
}

// netNIC is an entry of a nic map, on a tier. It has an sdn_port if that has lines.
func netNIC(name, tier string, port ...string) string {
	text := fmt.Sprintf("%s = {\nvnic_profile_id = zvirt_sdn_network.%s.vnic_profile_id\n", name, tier)
	if len(port) > 0 {
		text += block("sdn_port =", port...) + "\n"
	}
	return text + "}"
}

func netFixed(tier, ip string) string {
	return fmt.Sprintf("fixed_ip = { subnet_id = zvirt_subnet.%s.id, ip_address = %q }", tier, ip)
}

func netPort(t testing.TB, w *harness.Workspace, vm, nic string) sdn.Port {
	t.Helper()
	for _, found := range w.VM(vm).NICs {
		if port, ok := netContents(t, w).PortOf(found.ID); ok && found.Name == nic {
			return port
		}
	}
	t.Fatalf("NIC %s of %s has no port", nic, vm)
	return sdn.Port{}
}

func netRequests(w *harness.Workspace) int {
	return len(w.Sim.Matching(simulator.Match{Func: func(r simulator.Request) bool { return r.SDN || r.Path == "/openstacknetworkproviders" }}))
}
