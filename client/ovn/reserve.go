package ovn

import (
	"maps"
	"slices"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

const (
	// excludedKey, in a switch's other_config, has the IPv4 addresses that neither OVN nor the SDN service gives to a port.
	excludedKey = "exclude_ips"
	// reservedKey, in the external_ids of a load balancer or a subnet, has those that we put there for it. It is released.
	reservedKey = "zvirt_reserved"
)

// reservation is an address on a network, as NETWORK_ID/IP.
type reservation string

func reservationOn(network switchRow, ip string) reservation {
	return reservation(network.UUID + "/" + ip)
}

func reservationsIn(externalIDs map[string]string) (all []reservation) {
	for word := range strings.FieldsSeq(externalIDs[reservedKey]) {
		all = append(all, reservation(word))
	}
	return all
}

func withReservations(externalIDs map[string]string, all []reservation) map[string]string {
	words := make([]string, len(all))
	for i, each := range all {
		words[i] = string(each)
	}
	return with(externalIDs, reservedKey, strings.Join(words, " "))
}

func excludedOn(network switchRow) []string { return strings.Fields(network.OtherConfig[excludedKey]) }

// addressesOf lists what a load balancer has on the networks behind its router: an inside address, and the sources of its probes.
func (t *topology) addressesOf(router routerRow, row balancerRow) (all []reservation) {
	var ips []string
	for _, each := range row.served() {
		ips = append(ips, each.IP)
	}
	for _, probe := range row.Probes {
		_, source := splitProbe(probe)
		ips = append(ips, source)
	}
	slices.Sort(ips)
	for _, ip := range slices.Compact(ips) {
		if network := t.insideWith(router, ip); network.UUID != "" && span(ip).Addr().Is4() {
			all = append(all, reservationOn(network, ip))
		}
	}
	return all
}

// reserve makes wanted all that a load balancer has reserved. It keeps t up to date, for the rest of the transaction.
func (t *topology) reserve(row balancerRow, wanted []reservation) repair {
	released, labels := reservationsIn(row.ExternalIDs), withReservations(row.ExternalIDs, wanted)
	reserving := repair{defect: "its addresses are not kept from being given to a VM"}
	if !maps.Equal(labels, row.ExternalIDs) && len(released)+len(wanted) > 0 {
		reserving.operations = []ovsdb.Operation{update(balancerTable, row.UUID, ovsdb.Row{"external_ids": mapOf(labels)})}
	}
	row.ExternalIDs = labels
	t.balancers = append(where(t.balancers, func(other balancerRow) bool { return other.UUID != row.UUID }), row)
	for _, each := range t.balancers {
		released = where(released, func(r reservation) bool { return !slices.Contains(reservationsIn(each.ExternalIDs), r) })
	}
	reserving.operations = append(reserving.operations, t.exclude(released, wanted)...)
	return reserving
}

// exclude changes the switches' lists, in t too.
func (t *topology) exclude(released, wanted []reservation) (operations []ovsdb.Operation) {
	for i, network := range t.switches {
		before := excludedOn(network)
		after := where(before, func(ip string) bool {
			return !slices.Contains(released, reservationOn(network, ip)) || slices.Contains(wanted, reservationOn(network, ip))
		})
		for _, each := range wanted {
			if ip, isHere := strings.CutPrefix(string(each), network.UUID+"/"); isHere && !slices.Contains(after, ip) {
				after = append(after, ip)
			}
		}
		if !slices.Equal(before, after) {
			config := with(network.OtherConfig, excludedKey, strings.Join(after, " "))
			t.switches[i].OtherConfig = config
			operations = append(operations, rewrite(switchTable, network.UUID, "other_config", network.OtherConfig, config)...)
		}
	}
	return operations
}
