package truth

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/wire"
)

// readers fill in a reading, and report whether the object exists.
var readers = map[string]func(*reading) bool{
	"zvirt_vm":             vm,
	"zvirt_snapshot":       snapshot,
	"zvirt_template":       template,
	"zvirt_affinity_group": affinityGroup,
	"zvirt_affinity_label": affinityLabel,
	"zvirt_vm_pool":        pool,

	"zvirt_disk":            disk,
	"zvirt_disk_attachment": attachment,
	"zvirt_disk_profile":    diskProfile,
	"zvirt_lun":             lun,
	"zvirt_image":           image,

	"zvirt_network":      network,
	"zvirt_vnic_profile": vnicProfile,

	"zvirt_sdn_network":         sdnNetwork,
	"zvirt_subnet":              subnet,
	"zvirt_router":              router,
	"zvirt_router_interface":    routerInterface,
	"zvirt_router_nat":          nat,
	"zvirt_load_balancer":       loadBalancer,
	"zvirt_security_group":      securityGroup,
	"zvirt_security_group_rule": securityRule,

	"zvirt_permission": permission,
	"zvirt_quota":      quota,
	"zvirt_tag":        tag,
	"zvirt_role":       role,

	"zvirt_datacenter":     dataCenter,
	"zvirt_cluster":        cluster,
	"zvirt_host":           host,
	"zvirt_host_bond":      hostBond,
	"zvirt_host_network":   hostNetwork,
	"zvirt_storage_domain": storageDomain,
	"zvirt_mac_pool":       macPool,
	"zvirt_qos":            qos,
	"zvirt_cpu_profile":    cpuProfile,
}

// Held returns what the simulator holds about the object that a state's claims name.
func Held(t testing.TB, sim *simulator.Simulator, typeName string, claims Facts) (held Facts, exists bool) {
	t.Helper()
	read := readers[typeName]
	if read == nil {
		t.Fatalf("%s has no reader in package truth", typeName)
	}
	r := &reading{Facts: Facts{}, t: t, sim: sim, id: claims["id"], claims: claims}
	r.trust("id", "timeouts") // the id is what the object is found by
	r.trust("defects")        // the sweep sees them go, and make test-ovn what they cost
	r.trust("imported")       // the conformance suite knows how each came
	return r.Facts, read(r)
}

// reading gathers the facts about one object.
type reading struct {
	Facts
	t      testing.TB
	sim    *simulator.Simulator
	id     string
	claims Facts
}

// trust takes the state's word for attributes that the engine does not hold.
func (r *reading) trust(attributes ...string) {
	for _, attribute := range attributes {
		for path, claim := range r.claims {
			if path == attribute || strings.HasPrefix(path, attribute+".") {
				r.Facts[path] = claim
			}
		}
	}
}

func (r *reading) must(err error) {
	if err != nil {
		r.t.Fatalf("reading %s: %v", r.id, err)
	}
}

// get returns an object or a collection of the engine's API, or nil if there is none.
func (r *reading) get(path string) *wire.Element {
	object, err := cases.Simulated(r.sim).Get(path)
	if !errors.Is(err, cases.ErrAbsent) {
		r.must(err)
	}
	return object
}

// places says where an object shows attributes. An empty place is the attribute's own name.
type places map[string]string

// copy takes attributes from an object, puts them under a prefix, and reports whether there is an object.
func (r *reading) copy(prefix string, object *wire.Element, attributes places) bool {
	for attribute, place := range attributes {
		r.put(prefix+attribute, object.Get(cmp.Or(place, attribute)))
	}
	return object != nil
}

// scale turns a number of units into bytes.
func (r *reading) scale(path string, unit float64) {
	if units, err := strconv.ParseFloat(r.Facts[path], 64); err == nil {
		r.number(path, int64(units*unit))
	}
}

func (r *reading) properties(object *wire.Element) {
	properties := object.All("custom_properties/custom_property")
	r.count("custom_properties", len(properties))
	for _, property := range properties {
		r.put("custom_properties."+property.Get("name"), property.Get("value"))
	}
}

// each returns one value of each of an object's repeated elements.
func each(object *wire.Element, elements, place string) (values []string) {
	for _, element := range object.All(elements) {
		values = append(values, element.Get(place))
	}
	return values
}
