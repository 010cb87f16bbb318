package tf

import "fmt"

// Network is a logical network in the default data center.
func Network(address, name string, lines ...string) string {
	return Resource("zvirt_network", address, append(lines, fmt.Sprintf("name = %q\ndatacenter_id = local.datacenter", name))...)
}

// Gateway is a router's gateway attribute.
func Gateway(networkID, subnetID, ip, chassis string) string {
	return fmt.Sprintf("gateway = {\nnetwork_id = %q\nexternal_fixed_ips = { subnet_id = %q, ip_address = %q }\ngateway_chassis = [%s]\n}",
		networkID, subnetID, ip, chassis)
}

// NATRule is a NAT rule on zvirt_router.edge.
func NATRule(name, kind, externalIP, logicalIP string, lines ...string) string {
	return Resource("zvirt_router_nat", name, append(lines,
		fmt.Sprintf("router_id = zvirt_router.edge.id\ntype = %q\nexternal_ip = %q\nlogical_ip = %q", kind, externalIP, logicalIP))...)
}
