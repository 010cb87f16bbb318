package ovn

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"

	"terraform-provider-zvirt/client"
)

// sourcesKey, in a load balancer's external_ids, has the probe sources that the user chose. It is released.
const sourcesKey = "zvirt_probe_sources"

const sourceAddress = "ip_src"

func (t *topology) balancer(id string) balancerRow {
	return first(t.balancers, func(row balancerRow) bool { return row.UUID == id })
}

func parseEndpoint(text string) Endpoint {
	ip, digits, err := net.SplitHostPort(strings.TrimSpace(text))
	if err != nil {
		return Endpoint{IP: strings.TrimSpace(text)}
	}
	port, _ := strconv.Atoi(digits)
	return Endpoint{ip, port}
}

// name prefers our label, since the row's own name is never changed: that corrupts the SDN service's cache.
func (r balancerRow) name() string {
	if r.ExternalIDs[kindKey] != "" {
		return r.ExternalIDs[nameKey]
	}
	return cmp.Or(r.ExternalIDs[nameKey], r.Name)
}

// served lists what the row balances, once for each virtual address.
func (r balancerRow) served() (all []Balancer) {
	for _, vip := range slices.Sorted(maps.Keys(r.VIPs)) {
		each := Balancer{ID: r.UUID, Name: r.name(), Protocol: cmp.Or(valueOf(r.Protocol), "tcp"), Endpoint: parseEndpoint(vip)}
		for _, member := range slices.Sorted(strings.FieldsFuncSeq(r.VIPs[vip], func(c rune) bool { return c == ',' })) {
			each.Members = append(each.Members, parseEndpoint(member))
		}
		all = append(all, each)
	}
	return all
}

// claims describes the row as the rules that would take the same traffic.
func (r balancerRow) claims() (claims []NAT) {
	for _, each := range r.served() {
		for _, claim := range each.Claims() {
			if each.Port == 0 {
				claim.Type, claim.Protocol = DNAT, ""
			} else if len(each.Members) == 1 && each.Members[0].Port != 0 && r.ExternalIDs[kindKey] != balancerKind {
				claim.Type = PAT
			}
			claims = append(claims, claim)
		}
	}
	return claims
}

// isBalancer reports whether a Balancer can stand for the row. Another tool's row with one member is a PAT rule too.
func (r balancerRow) isBalancer() bool {
	if kind := r.ExternalIDs[kindKey]; kind != "" {
		return kind == balancerKind
	}
	return len(r.VIPs) == 1 && r.served()[0].Port != 0
}

func (t *topology) checkOf(row balancerRow, vip Endpoint) checkRow {
	return first(t.checks, func(check checkRow) bool {
		return slices.Contains(row.Checks, check.UUID) && parseEndpoint(check.VIP) == vip
	})
}

// numbers pairs the options of a health check's row with the fields.
func (h *HealthCheck) numbers() map[string]*int {
	return map[string]*int{"interval": &h.Interval, "timeout": &h.Timeout, "success_count": &h.Successes, "failure_count": &h.Failures}
}

func (t *topology) describe(row balancerRow) Balancer {
	balancer := append(row.served(), Balancer{ID: row.UUID, Name: row.name()})[0]
	balancer.Affinity = slices.Equal(row.HashedBy, []string{sourceAddress})
	if check := t.checkOf(row, balancer.Endpoint); check.UUID != "" {
		balancer.HealthCheck = new(DefaultHealthCheck)
		balancer.HealthCheck.Sources = row.chosenSources()
		for option, field := range balancer.HealthCheck.numbers() {
			if number, err := strconv.Atoi(check.Options[option]); err == nil {
				*field = number
			}
		}
	}
	return balancer
}

// isShared reports whether a row serves more than a router and its networks.
func (t *topology) isShared(router routerRow, row balancerRow) bool {
	onRouter := func(other routerRow) bool {
		return other.UUID != router.UUID && slices.Contains(other.Balancers, row.UUID)
	}
	isStray := func(network switchRow) bool {
		isInside := slices.ContainsFunc(t.inside(router), func(own switchRow) bool { return own.UUID == network.UUID })
		return slices.Contains(network.Balancers, row.UUID) && !isInside
	}
	return slices.ContainsFunc(t.routers, onRouter) || row.ExternalIDs[kindKey] == "" && slices.ContainsFunc(t.switches, isStray)
}

// putBalancer writes a load balancer and all that it needs in one transaction, so that its address is never unserved.
func (t *topology) putBalancer(router routerRow, want Balancer, kind string) ([]ovsdb.Operation, error) {
	old := t.balancer(want.ID)
	if old.UUID != "" && t.isShared(router, old) {
		return nil, fmt.Errorf("load balancer %s also serves another router or switch, "+
			"which changing it would affect; replace the resource instead", want.ID)
	}
	var members []string
	for _, member := range want.Members {
		members = append(members, member.String())
	}
	slices.Sort(members)
	row := old
	row.UUID, row.Protocol, row.VIPs = want.ID, &want.Protocol, map[string]string{want.String(): strings.Join(members, ",")}
	row.ExternalIDs = with(with(old.ExternalIDs, nameKey, want.Name), kindKey, kind)
	var operations []ovsdb.Operation
	if kind == balancerKind {
		operations = t.putOptions(&row, want)
	}

	columns := ovsdb.Row{
		"protocol": setOf(want.Protocol), "vips": mapOf(row.VIPs), "external_ids": mapOf(row.ExternalIDs),
		"health_check": references(row.Checks...), "selection_fields": setOf(row.HashedBy...),
	}
	if old.UUID == "" {
		columns["name"] = want.Name
		operations = append(operations, insert(balancerTable, row.UUID, columns),
			link(routerTable, router.UUID, "load_balancer", ovsdb.MutateOperationInsert, row.UUID))
	} else if !reflect.DeepEqual(row, old) {
		operations = append(operations, update(balancerTable, row.UUID, columns))
	}
	return append(operations, append(t.wireBalancer(router, row), t.announce(router)).operations()...), nil
}

// putOptions gives a row its affinity and health check. A check that stays keeps its row, and so what OVN knows of the members.
func (t *topology) putOptions(row *balancerRow, want Balancer) []ovsdb.Operation {
	if want.Affinity {
		row.HashedBy = []string{sourceAddress}
	} else if slices.Equal(row.HashedBy, []string{sourceAddress}) {
		row.HashedBy = nil
	}
	check := t.checkOf(*row, want.Endpoint)
	row.ExternalIDs = with(row.ExternalIDs, sourcesKey, strings.Join(client.Value(want.HealthCheck).Sources, " "))
	if want.HealthCheck == nil {
		row.Checks = row.Checks[:0]
		return nil
	}
	options := check.Options
	for option, field := range want.HealthCheck.numbers() {
		options = with(options, option, strconv.Itoa(*field))
	}
	if check.UUID != "" {
		return rewrite(checkTable, check.UUID, "options", check.Options, options)
	}
	row.Checks = []string{NewID()}
	return []ovsdb.Operation{insert(checkTable, row.Checks[0], ovsdb.Row{"vip": want.String(), "options": mapOf(options)})}
}

// dropBalancer only takes a shared row from the router. router has no UUID if it is gone.
func (t *topology) dropBalancer(router routerRow, row balancerRow) (operations []ovsdb.Operation) {
	if router.UUID != "" {
		operations = append(operations, link(routerTable, router.UUID, "load_balancer", ovsdb.MutateOperationDelete, row.UUID))
	}
	if t.isShared(router, row) {
		return operations
	}
	// Older schemas let no row go that a switch refers to.
	return slices.Concat(operations, t.attach(row, nil).operations, t.reserve(row, nil).operations,
		[]ovsdb.Operation{remove(balancerTable, row.UUID)})
}
