package sdn

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/model"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

const databaseName = "OVN_Northbound"

// The row types are the part of the northbound schema that the simulator has.
// A column's type follows from its field; "strong" and "weak" name the table
// that it refers to.

type switchRow struct {
	UUID          string            `ovsdb:"_uuid"`
	Name          string            `ovsdb:"name"`
	Ports         []string          `ovsdb:"ports" strong:"Logical_Switch_Port"`
	LoadBalancers []string          `ovsdb:"load_balancer" weak:"Load_Balancer"`
	OtherConfig   map[string]string `ovsdb:"other_config"`
	ExternalIDs   map[string]string `ovsdb:"external_ids"`
}

type portRow struct {
	UUID             string            `ovsdb:"_uuid"`
	Name             string            `ovsdb:"name"`
	Type             string            `ovsdb:"type"`
	Addresses        []string          `ovsdb:"addresses"`
	DynamicAddresses *string           `ovsdb:"dynamic_addresses"`
	PortSecurity     []string          `ovsdb:"port_security"`
	Tag              *int              `ovsdb:"tag"`
	Up               *bool             `ovsdb:"up"`
	DHCPv4           *string           `ovsdb:"dhcpv4_options" weak:"DHCP_Options"`
	DHCPv6           *string           `ovsdb:"dhcpv6_options" weak:"DHCP_Options"`
	Options          map[string]string `ovsdb:"options"`
	ExternalIDs      map[string]string `ovsdb:"external_ids"`
}

type subnetRow struct {
	UUID        string            `ovsdb:"_uuid"`
	CIDR        string            `ovsdb:"cidr"`
	Options     map[string]string `ovsdb:"options"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type routerRow struct {
	UUID          string            `ovsdb:"_uuid"`
	Name          string            `ovsdb:"name"`
	Enabled       *bool             `ovsdb:"enabled"`
	Ports         []string          `ovsdb:"ports" strong:"Logical_Router_Port"`
	Routes        []string          `ovsdb:"static_routes" strong:"Logical_Router_Static_Route"`
	NAT           []string          `ovsdb:"nat" strong:"NAT"`
	LoadBalancers []string          `ovsdb:"load_balancer" weak:"Load_Balancer"`
	ExternalIDs   map[string]string `ovsdb:"external_ids"`
}

type routerPortRow struct {
	UUID     string   `ovsdb:"_uuid"`
	Name     string   `ovsdb:"name"`
	MAC      string   `ovsdb:"mac"`
	Networks []string `ovsdb:"networks"`
	Chassis  []string `ovsdb:"gateway_chassis" strong:"Gateway_Chassis"`
}

type routeRow struct {
	UUID    string `ovsdb:"_uuid"`
	Prefix  string `ovsdb:"ip_prefix"`
	NextHop string `ovsdb:"nexthop"`
}

type groupRow struct {
	UUID        string            `ovsdb:"_uuid"`
	Name        string            `ovsdb:"name"`
	Ports       []string          `ovsdb:"ports" weak:"Logical_Switch_Port"`
	ACLs        []string          `ovsdb:"acls" strong:"ACL"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type aclRow struct {
	UUID        string            `ovsdb:"_uuid"`
	Direction   string            `ovsdb:"direction"`
	Priority    int               `ovsdb:"priority"`
	Match       string            `ovsdb:"match"`
	Action      string            `ovsdb:"action"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

// NAT is a row of the NAT table.
type NAT struct {
	UUID        string            `ovsdb:"_uuid"`
	Type        string            `ovsdb:"type"`
	ExternalIP  string            `ovsdb:"external_ip"`
	LogicalIP   string            `ovsdb:"logical_ip"`
	ExternalMAC *string           `ovsdb:"external_mac"`
	LogicalPort *string           `ovsdb:"logical_port"`
	Options     map[string]string `ovsdb:"options"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

// LoadBalancer is a row of the Load_Balancer table.
type LoadBalancer struct {
	UUID            string            `ovsdb:"_uuid"`
	Name            string            `ovsdb:"name"`
	Protocol        *string           `ovsdb:"protocol"`
	VIPs            map[string]string `ovsdb:"vips"`
	HealthChecks    []string          `ovsdb:"health_check" strong:"Load_Balancer_Health_Check"`
	Mappings        map[string]string `ovsdb:"ip_port_mappings"`
	SelectionFields []string          `ovsdb:"selection_fields"`
	Options         map[string]string `ovsdb:"options"`
	ExternalIDs     map[string]string `ovsdb:"external_ids"`
}

// HealthCheck is a row of the Load_Balancer_Health_Check table.
type HealthCheck struct {
	UUID    string            `ovsdb:"_uuid"`
	VIP     string            `ovsdb:"vip"`
	Options map[string]string `ovsdb:"options"`
}

// Chassis is a row of the Gateway_Chassis table.
type Chassis struct {
	UUID        string `ovsdb:"_uuid"`
	Name        string `ovsdb:"name"`
	ChassisName string `ovsdb:"chassis_name"`
	Priority    int    `ovsdb:"priority"`
}

// state is the whole database. A row of a table that is not root lives only
// while another refers to it.
type state struct {
	switches    table[switchRow]
	ports       table[portRow]
	subnets     table[subnetRow]
	routers     table[routerRow]
	routerPorts table[routerPortRow]
	routes      table[routeRow]
	groups      table[groupRow]
	acls        table[aclRow]
	nat         table[NAT]
	balancers   table[LoadBalancer]
	checks      table[HealthCheck]
	chassis     table[Chassis]
}

type tableSpec struct {
	name             string
	root, uniqueName bool
	rows             anyTable
}

func (db *state) tables() []tableSpec {
	return []tableSpec{
		{name: "Logical_Switch", root: true, rows: &db.switches},
		{name: "Logical_Switch_Port", uniqueName: true, rows: &db.ports},
		{name: "DHCP_Options", root: true, rows: &db.subnets},
		{name: "Logical_Router", root: true, rows: &db.routers},
		{name: "Logical_Router_Port", uniqueName: true, rows: &db.routerPorts},
		{name: "Logical_Router_Static_Route", rows: &db.routes},
		{name: "Port_Group", root: true, uniqueName: true, rows: &db.groups},
		{name: "ACL", rows: &db.acls},
		{name: "NAT", rows: &db.nat},
		{name: "Load_Balancer", root: true, rows: &db.balancers},
		{name: "Load_Balancer_Health_Check", rows: &db.checks},
		{name: "Gateway_Chassis", uniqueName: true, rows: &db.chassis},
	}
}

func clientModel() (model.ClientDBModel, error) {
	models := map[string]model.Model{}
	for _, spec := range new(state).tables() {
		models[spec.name] = reflect.New(spec.rows.rowType()).Interface()
	}
	return model.NewClientDBModel(databaseName, models)
}

// embeddedSchema derives the OVSDB schema from the row types.
func embeddedSchema() (schema ovsdb.DatabaseSchema, err error) {
	var tables []string
	for _, spec := range new(state).tables() {
		var columns []string
		for _, field := range reflect.VisibleFields(spec.rows.rowType())[1:] {
			columns = append(columns, fmt.Sprintf(`%q: {"type": %s}`, field.Tag.Get("ovsdb"), columnType(field)))
		}
		indexes := `[]`
		if spec.uniqueName {
			indexes = `[["name"]]`
		}
		tables = append(tables, fmt.Sprintf(`%q: {"isRoot": %t, "indexes": %s, "columns": {%s}}`,
			spec.name, spec.root, indexes, strings.Join(columns, ",")))
	}
	text := fmt.Sprintf(`{"name": %q, "version": "7.0.0", "tables": {%s}}`, databaseName, strings.Join(tables, ","))
	err = json.Unmarshal([]byte(text), &schema)
	return schema, err
}

func columnType(field reflect.StructField) string {
	atoms := map[reflect.Kind]string{reflect.String: `"string"`, reflect.Int: `"integer"`, reflect.Bool: `"boolean"`}
	if atom, ok := atoms[field.Type.Kind()]; ok {
		return atom
	}
	key := atoms[field.Type.Elem().Kind()]
	for _, strength := range []string{"strong", "weak"} {
		if target := field.Tag.Get(strength); target != "" {
			key = fmt.Sprintf(`{"type": "uuid", "refTable": %q, "refType": %q}`, target, strength)
		}
	}
	switch field.Type.Kind() {
	case reflect.Pointer:
		return `{"key": ` + key + `, "min": 0, "max": 1}`
	case reflect.Slice:
		return `{"key": ` + key + `, "min": 0, "max": "unlimited"}`
	default:
		return `{"key": "string", "value": "string", "min": 0, "max": "unlimited"}`
	}
}
