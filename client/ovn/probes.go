package ovn

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

// A health check needs, for each member, its port and an address of its subnet that nothing else has: OVN answers ARP for it.
// The column ip_port_mappings has them as "PORT:SOURCE".

func splitProbe(probe string) (port, source string) {
	port, source, _ = strings.Cut(probe, ":")
	return port, source
}

// probesFor keeps the entry of a member that no port has for now, as between a VM's start and the repair of its address.
func (t *topology) probesFor(router routerRow, row balancerRow) map[string]string {
	probes := map[string]string{}
	if len(row.Checks) == 0 || len(row.VIPs) == 0 {
		return probes
	}
	for _, member := range row.served()[0].Members {
		network := t.insideWith(router, member.IP)
		if network.UUID == "" {
			continue
		}
		port, _ := splitProbe(row.Probes[member.IP])
		port = cmp.Or(t.holder(network, member.IP).Name, port)
		if source := t.sourceOn(router, network, row); port != "" && source != "" {
			probes[member.IP] = port + ":" + source
		}
	}
	return probes
}

// probeSources lists the addresses that any load balancer probes a network from.
func (t *topology) probeSources(network switchRow) (sources []string) {
	for _, row := range t.balancers {
		if slices.Contains(network.Balancers, row.UUID) {
			sources = append(sources, t.sourcesOf(network, row)...)
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

func (t *topology) sourcesOf(network switchRow, row balancerRow) (sources []string) {
	for _, probe := range row.Probes {
		if _, source := splitProbe(probe); span(t.subnetOf(network).CIDR).Overlaps(span(source)) {
			sources = append(sources, source)
		}
	}
	slices.Sort(sources)
	return sources
}

func (r balancerRow) chosenSources() []string { return strings.Fields(r.ExternalIDs[sourcesKey]) }

// isInUse reports whether something has an address behind a router, and would lose its traffic to probes from it.
func (t *topology) isInUse(router routerRow, ip string) bool {
	network := t.insideWith(router, ip)
	return t.holder(network, ip).UUID != "" || span(t.subnetOf(network).gateway()).Overlaps(span(ip)) ||
		slices.ContainsFunc(t.claimsOf(router), func(claim NAT) bool { return claim.ExternalIP == ip })
}

// sourceOn prefers the user's choice, then what the row or another has already, and then the highest address. It takes none in use.
func (t *topology) sourceOn(router routerRow, network switchRow, row balancerRow) string {
	prefix := span(t.subnetOf(network).CIDR)
	for _, ip := range slices.Concat(row.chosenSources(), t.sourcesOf(network, row), t.probeSources(network)) {
		if prefix.Overlaps(span(ip)) && !t.isInUse(router, ip) {
			return ip
		}
	}
	taken := excludedOn(network)
	for _, claim := range row.claims() {
		taken = append(taken, claim.ExternalIP, claim.LogicalIP)
	}
	for ip := broadcast(prefix).Prev(); prefix.Contains(ip.Prev()); ip = ip.Prev() {
		if !slices.Contains(taken, ip.String()) && !t.isInUse(router, ip.String()) {
			return ip.String()
		}
	}
	return ""
}

func broadcast(prefix netip.Prefix) netip.Addr {
	bytes := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit >= 0 && bit < 8*len(bytes); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return last
}

// checkSources refuses a newly chosen source that is in use.
func (t *topology) checkSources(router routerRow, balancer Balancer) error {
	for _, source := range client.Value(balancer.HealthCheck).Sources {
		if t.isInUse(router, source) && !slices.Contains(t.balancer(balancer.ID).chosenSources(), source) {
			return client.Invalid("source_ips", "has %s, which is in use. Choose a free address of that subnet", source)
		}
	}
	return nil
}
