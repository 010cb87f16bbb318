package ovn

import (
	"maps"
	"slices"

	"github.com/ovn-kubernetes/libovsdb/model"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

const (
	routerTable     = "Logical_Router"
	routerPortTable = "Logical_Router_Port"
	switchTable     = "Logical_Switch"
	portTable       = "Logical_Switch_Port"
	groupTable      = "Port_Group"
	natTable        = "NAT"
	balancerTable   = "Load_Balancer"
	chassisTable    = "Gateway_Chassis"
	subnetTable     = "DHCP_Options"
	checkTable      = "Load_Balancer_Health_Check"
)

// The row types hold only the columns that we use.

type routerRow struct {
	UUID        string            `ovsdb:"_uuid"`
	NAT         []string          `ovsdb:"nat"`
	Balancers   []string          `ovsdb:"load_balancer"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type routerPortRow struct {
	UUID     string   `ovsdb:"_uuid"`
	Name     string   `ovsdb:"name"`
	MAC      string   `ovsdb:"mac"`
	Networks []string `ovsdb:"networks"`
	Chassis  []string `ovsdb:"gateway_chassis"`
}

type switchRow struct {
	UUID        string            `ovsdb:"_uuid"`
	Ports       []string          `ovsdb:"ports"`
	Balancers   []string          `ovsdb:"load_balancer"`
	OtherConfig map[string]string `ovsdb:"other_config"`
}

type subnetRow struct {
	UUID        string            `ovsdb:"_uuid"`
	CIDR        string            `ovsdb:"cidr"`
	Options     map[string]string `ovsdb:"options"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type portRow struct {
	UUID             string            `ovsdb:"_uuid"`
	Name             string            `ovsdb:"name"`
	Type             string            `ovsdb:"type"`
	Addresses        []string          `ovsdb:"addresses"`
	DynamicAddresses *string           `ovsdb:"dynamic_addresses"`
	PortSecurity     []string          `ovsdb:"port_security"`
	VLAN             *int              `ovsdb:"tag"`
	DHCPv4           *string           `ovsdb:"dhcpv4_options"`
	DHCPv6           *string           `ovsdb:"dhcpv6_options"`
	Options          map[string]string `ovsdb:"options"`
	ExternalIDs      map[string]string `ovsdb:"external_ids"`
}

type groupRow struct {
	UUID  string   `ovsdb:"_uuid"`
	Name  string   `ovsdb:"name"`
	Ports []string `ovsdb:"ports"`
}

type natRow struct {
	UUID        string            `ovsdb:"_uuid"`
	Type        string            `ovsdb:"type"`
	ExternalIP  string            `ovsdb:"external_ip"`
	LogicalIP   string            `ovsdb:"logical_ip"`
	ExternalMAC *string           `ovsdb:"external_mac"`
	LogicalPort *string           `ovsdb:"logical_port"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type balancerRow struct {
	UUID        string            `ovsdb:"_uuid"`
	Name        string            `ovsdb:"name"`
	Protocol    *string           `ovsdb:"protocol"`
	VIPs        map[string]string `ovsdb:"vips"`
	Checks      []string          `ovsdb:"health_check"`
	Probes      map[string]string `ovsdb:"ip_port_mappings"`
	HashedBy    []string          `ovsdb:"selection_fields"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type checkRow struct {
	UUID    string            `ovsdb:"_uuid"`
	VIP     string            `ovsdb:"vip"`
	Options map[string]string `ovsdb:"options"`
}

type chassisRow struct {
	UUID     string `ovsdb:"_uuid"`
	Chassis  string `ovsdb:"chassis_name"`
	Priority int    `ovsdb:"priority"`
}

func clientModel() (model.ClientDBModel, error) {
	return model.NewClientDBModel("OVN_Northbound", map[string]model.Model{
		routerTable: &routerRow{}, routerPortTable: &routerPortRow{}, switchTable: &switchRow{}, portTable: &portRow{},
		groupTable: &groupRow{}, natTable: &natRow{}, balancerTable: &balancerRow{}, chassisTable: &chassisRow{},
		subnetTable: &subnetRow{}, checkTable: &checkRow{},
	})
}

func reference(id string) ovsdb.UUID { return ovsdb.UUID{GoUUID: id} }

func setOf[T any](members ...T) ovsdb.OvsSet {
	set := ovsdb.OvsSet{GoSet: []any{}}
	for _, member := range members {
		set.GoSet = append(set.GoSet, member)
	}
	return set
}

func references(ids ...string) ovsdb.OvsSet {
	set := setOf[ovsdb.UUID]()
	for _, id := range ids {
		set.GoSet = append(set.GoSet, reference(id))
	}
	return set
}

func mapOf(pairs map[string]string) ovsdb.OvsMap {
	converted := ovsdb.OvsMap{GoMap: map[any]any{}}
	for key, value := range pairs {
		converted.GoMap[key] = value
	}
	return converted
}

func valueOf(optional *string) string {
	if optional == nil {
		return ""
	}
	return *optional
}

func equal(column string, value any) ovsdb.Condition {
	return ovsdb.NewCondition(column, ovsdb.ConditionEqual, value)
}

func includes(column string, value any) ovsdb.Condition {
	return ovsdb.NewCondition(column, ovsdb.ConditionIncludes, value)
}

// labelled selects the rows that have a key of external_ids with a value.
func labelled(key, value string) ovsdb.Condition {
	return includes("external_ids", mapOf(map[string]string{key: value}))
}

// with returns a copy of a map column in which key has value, or is absent for "".
func with(column map[string]string, key, value string) map[string]string {
	changed := map[string]string{}
	maps.Copy(changed, column)
	if changed[key] = value; value == "" {
		delete(changed, key)
	}
	return changed
}

// first returns the first row that matches, or one with no UUID.
func first[Row any](rows []Row, matches func(Row) bool) (row Row) {
	if at := slices.IndexFunc(rows, matches); at >= 0 {
		return rows[at]
	}
	return row
}

func where[Row any](rows []Row, matches func(Row) bool) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !matches(row) })
}

func withID(id string) ovsdb.Condition { return equal("_uuid", reference(id)) }

func insert(table, id string, row ovsdb.Row) ovsdb.Operation {
	return ovsdb.Operation{Op: ovsdb.OperationInsert, Table: table, UUID: id, Row: row}
}

func update(table, id string, row ovsdb.Row) ovsdb.Operation {
	return ovsdb.Operation{Op: ovsdb.OperationUpdate, Table: table, Where: []ovsdb.Condition{withID(id)}, Row: row}
}

func remove(table, id string) ovsdb.Operation {
	return ovsdb.Operation{Op: ovsdb.OperationDelete, Table: table, Where: []ovsdb.Condition{withID(id)}}
}

// link adds member to a column of references, or with MutateOperationDelete takes it out.
func link(table, id, column string, how ovsdb.Mutator, member string) ovsdb.Operation {
	return ovsdb.Operation{
		Op: ovsdb.OperationMutate, Table: table, Where: []ovsdb.Condition{withID(id)},
		Mutations: []ovsdb.Mutation{{Column: column, Mutator: how, Value: references(member)}},
	}
}

// guard aborts the transaction unless the row still exists and meets the conditions.
func guard(table, id string, still ...ovsdb.Condition) ovsdb.Operation {
	return ovsdb.Operation{
		Op: ovsdb.OperationWait, Table: table, Timeout: new(0), Where: append(still, withID(id)),
		Columns: []string{"_uuid"}, Until: "==", Rows: []ovsdb.Row{{"_uuid": reference(id)}},
	}
}

// rewrite changes a map column that others write to as well.
func rewrite(table, id, column string, from, to map[string]string) []ovsdb.Operation {
	if maps.Equal(from, to) {
		return nil
	}
	return []ovsdb.Operation{guard(table, id, equal(column, mapOf(from))), update(table, id, ovsdb.Row{column: mapOf(to)})}
}
