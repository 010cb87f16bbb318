package ovn

import (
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
)

// The row types hold only the columns that we use.

type routerRow struct {
	UUID        string            `ovsdb:"_uuid"`
	NAT         []string          `ovsdb:"nat"`
	Balancers   []string          `ovsdb:"load_balancer"`
	ExternalIDs map[string]string `ovsdb:"external_ids"`
}

type routerPortRow struct {
	UUID    string   `ovsdb:"_uuid"`
	Name    string   `ovsdb:"name"`
	MAC     string   `ovsdb:"mac"`
	Chassis []string `ovsdb:"gateway_chassis"`
}

type switchRow struct {
	UUID  string   `ovsdb:"_uuid"`
	Ports []string `ovsdb:"ports"`
}

type portRow struct {
	UUID             string            `ovsdb:"_uuid"`
	Name             string            `ovsdb:"name"`
	Type             string            `ovsdb:"type"`
	Addresses        []string          `ovsdb:"addresses"`
	DynamicAddresses *string           `ovsdb:"dynamic_addresses"`
	PortSecurity     []string          `ovsdb:"port_security"`
	ExternalIDs      map[string]string `ovsdb:"external_ids"`
}

type groupRow struct {
	UUID  string   `ovsdb:"_uuid"`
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
	ExternalIDs map[string]string `ovsdb:"external_ids"`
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
