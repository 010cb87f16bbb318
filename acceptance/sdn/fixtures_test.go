package sdn

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/sdn"
)

var withoutOVN = []string{"ZVIRT_OVN_NORTHBOUND=", "ZVIRT_OVN_CERT_FILE=", "ZVIRT_OVN_KEY_FILE="}

// translations lists a router's NAT rows and forwarded ports, sorted.
func translations(router sdn.Router) (lines []string) {
	for _, row := range router.NAT {
		lines = append(lines, fmt.Sprintf("%s %s %s %s", row.Type, row.ExternalIP, row.LogicalIP, row.ExternalIDs["name"]))
	}
	for _, row := range router.LoadBalancers {
		lines = append(lines, fmt.Sprintf("%s %v %s", *row.Protocol, row.VIPs, row.ExternalIDs["name"]))
	}
	slices.Sort(lines)
	return lines
}

// tierOf is an SDN network in the default cluster with the subnet PREFIX.0/24. Its name is also the address of both.
func tierOf(name, prefix string) string {
	return tf.Resource("zvirt_sdn_network", name, fmt.Sprintf("name = %q\ncluster_ids = [local.cluster]", name)) +
		tf.Resource("zvirt_subnet", name,
			fmt.Sprintf("network_id = zvirt_sdn_network.%s.id\ncidr = \"%s.0/24\"\ngateway_ip = \"%[2]s.1\"", name, prefix))
}

// nicOn is an entry of a nic map, on a tier. It has an sdn_port if that has lines.
func nicOn(name, tier string, port ...string) string {
	text := fmt.Sprintf("%s = {\nvnic_profile_id = zvirt_sdn_network.%s.vnic_profile_id\n", name, tier)
	if len(port) > 0 {
		text += tf.Block("sdn_port =", port...) + "\n"
	}
	return text + "}"
}

func fixedIP(tier, ip string) string {
	return fmt.Sprintf("fixed_ip = { subnet_id = zvirt_subnet.%s.id, ip_address = %q }", tier, ip)
}

func sdnRequests(w *harness.Workspace) int {
	return len(w.Sim.Matching(simulator.Match{Func: func(r simulator.Request) bool {
		return r.SDN && !r.IsOVN() || r.Path == "/openstacknetworkproviders"
	}}))
}
