package ovn

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/google/uuid"
	libovsdb "github.com/ovn-kubernetes/libovsdb/client"
	"github.com/ovn-kubernetes/libovsdb/mapper"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

// connection keeps no cache: a plan reads a few rows once, and must see them fresh.
type connection struct {
	client       libovsdb.Client
	mapper       mapper.Mapper
	retryTimeout time.Duration
}

func (db *connection) transact(ctx context.Context, operations []ovsdb.Operation) ([]ovsdb.OperationResult, error) {
	bounded, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	results, err := db.client.Transact(bounded, operations...)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", errDisconnected, err)
	}
	for _, result := range results {
		switch result.Error {
		case "":
		case "timed out":
			return nil, errStale
		case "not allowed", "permission error":
			return nil, fmt.Errorf("%w: %s", ErrNoAccess, result.Details)
		default:
			return nil, fmt.Errorf("the OVN northbound database refused the change: %s: %s", result.Error, result.Details)
		}
	}
	return results, nil
}

// query is one select and the place for its rows.
type query struct {
	operation ovsdb.Operation
	keep      func(mapper.Mapper, ovsdb.Row) error
}

func selectInto[T any](rows *[]T, table string, conditions ...ovsdb.Condition) query {
	operation := ovsdb.Operation{Op: ovsdb.OperationSelect, Table: table, Where: conditions}
	for field := range reflect.TypeFor[T]().Fields() {
		operation.Columns = append(operation.Columns, field.Tag.Get("ovsdb"))
	}
	return query{operation, func(m mapper.Mapper, row ovsdb.Row) error {
		var typed T
		info, err := mapper.NewInfo(table, m.Schema.Table(table), &typed)
		if err != nil {
			return err
		}
		if err := m.GetRowData(&row, info); err != nil {
			return err
		}
		id, _ := row["_uuid"].(ovsdb.UUID)
		err = info.SetField("_uuid", id.GoUUID)
		*rows = append(*rows, typed)
		return err
	}}
}

// read runs the queries as one transaction, so that they see one state.
func (db *connection) read(ctx context.Context, queries ...query) error {
	var operations []ovsdb.Operation
	for _, query := range queries {
		operations = append(operations, query.operation)
	}
	results, err := db.transact(ctx, operations)
	if err != nil {
		return err
	}
	if len(results) != len(queries) {
		return fmt.Errorf("the OVN northbound database answered %d of %d queries", len(results), len(queries))
	}
	for i, query := range queries {
		for _, row := range results[i].Rows {
			if err := query.keep(db.mapper, row); err != nil {
				return fmt.Errorf("reading table %s: %w", query.operation.Table, err)
			}
		}
	}
	return nil
}

func (db *connection) readRouter(ctx context.Context, id string) (routerRow, error) {
	var routers []routerRow
	if err := db.read(ctx, selectInto(&routers, routerTable, withID(id))); err != nil {
		return routerRow{}, err
	}
	if len(routers) == 0 {
		return routerRow{}, fmt.Errorf("router %s: %w", id, ErrNoRouter)
	}
	return routers[0], nil
}

// canonical rewrites ids as the database spells them.
func canonical(ids ...*string) error {
	for _, id := range ids {
		parsed, err := uuid.Parse(*id)
		if err != nil {
			return fmt.Errorf("%q is not an id, which is a UUID", *id)
		}
		*id = parsed.String()
	}
	return nil
}
