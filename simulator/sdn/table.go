package sdn

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

// table holds rows by UUID. The first field of a row is its UUID.
type table[T any] map[string]*T

type anyTable interface {
	rowType() reflect.Type
	fill(schema *ovsdb.TableSchema, rows []ovsdb.Row) error
	encode(schema *ovsdb.TableSchema) (map[string]ovsdb.Row, error)
}

// all lists the rows by UUID, which is to say in no useful order.
func (t table[T]) all() []*T { return t.pick(slices.Collect(maps.Keys(t))) }

func (t table[T]) pick(ids []string) []*T {
	var rows []*T
	for _, id := range slices.Sorted(slices.Values(ids)) {
		if row := t[id]; row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

func (t table[T]) find(match func(*T) bool) *T {
	for _, row := range t {
		if match(row) {
			return row
		}
	}
	return nil
}

func (t table[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }

// fill replaces the rows. Sets come out sorted, and maps ready to be written to.
func (t *table[T]) fill(schema *ovsdb.TableSchema, rows []ovsdb.Row) error {
	*t = table[T]{}
	for _, row := range rows {
		typed := new(T)
		for field, value := range reflect.ValueOf(typed).Elem().Fields() {
			column := field.Tag.Get("ovsdb")
			if cell, ok := row[column]; ok {
				native, err := ovsdb.OvsToNative(schema.Column(column), cell)
				if err != nil {
					return fmt.Errorf("column %s: %w", column, err)
				}
				if set, ok := native.([]string); ok {
					slices.Sort(set)
				}
				value.Set(reflect.ValueOf(native))
			}
			if value.Kind() == reflect.Map && value.IsNil() {
				value.Set(reflect.MakeMap(field.Type))
			}
		}
		(*t)[reflect.ValueOf(typed).Elem().Field(0).String()] = typed
	}
	return nil
}

func (t table[T]) encode(schema *ovsdb.TableSchema) (map[string]ovsdb.Row, error) {
	rows := map[string]ovsdb.Row{}
	for id, typed := range t {
		rows[id] = ovsdb.Row{}
		for field, value := range reflect.ValueOf(typed).Elem().Fields() {
			column := field.Tag.Get("ovsdb")
			if column == "_uuid" {
				continue
			}
			cell, err := ovsdb.NativeToOvs(schema.Column(column), value.Interface())
			if err != nil {
				return nil, fmt.Errorf("column %s: %w", column, err)
			}
			rows[id][column] = cell
		}
	}
	return rows, nil
}

// changes are the operations that turn before into after. They leave unchanged
// columns alone, since other clients write to the same rows.
func changes(spec tableSpec, before, after map[string]ovsdb.Row) []ovsdb.Operation {
	where := func(id string) []ovsdb.Condition {
		return []ovsdb.Condition{ovsdb.NewCondition("_uuid", ovsdb.ConditionEqual, ovsdb.UUID{GoUUID: id})}
	}
	var operations []ovsdb.Operation
	for id, row := range after {
		old, existed := before[id]
		maps.DeleteFunc(row, func(column string, cell any) bool { return reflect.DeepEqual(cell, old[column]) })
		if !existed {
			operations = append(operations, ovsdb.Operation{Op: ovsdb.OperationInsert, Table: spec.name, UUID: id, Row: row})
		} else if len(row) > 0 {
			operations = append(operations, ovsdb.Operation{Op: ovsdb.OperationUpdate, Table: spec.name, Where: where(id), Row: row})
		}
	}
	for id := range before {
		if _, kept := after[id]; !kept && spec.root {
			operations = append(operations, ovsdb.Operation{Op: ovsdb.OperationDelete, Table: spec.name, Where: where(id)})
		}
	}
	return operations
}

func with(set []string, member string) []string { return append(without(set, member), member) }

func without(set []string, member string) []string {
	return slices.DeleteFunc(slices.Clone(set), func(other string) bool { return other == member })
}

// setIfGiven ignores an empty value, which is why the API can clear so little.
func setIfGiven(column map[string]string, key, value string) {
	if value != "" {
		column[key] = value
	}
}
