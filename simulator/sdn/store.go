package sdn

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"sync"
	"time"

	"github.com/ovn-kubernetes/libovsdb/client"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"
)

const databaseTimeout = 30 * time.Second

// store is the connection to the northbound database.
type store struct {
	client client.Client
	schema ovsdb.DatabaseSchema
	// playNorthd is set when no ovn-northd watches the database.
	playNorthd bool
	// The real service serves one request at a time.
	mu sync.Mutex
}

func openStore(address string, trust *tls.Config, playNorthd bool) (*store, error) {
	models, err := clientModel()
	if err != nil {
		return nil, err
	}
	connection, err := client.NewOVSDBClient(models, client.WithEndpoint(address), client.WithTLSConfig(trust))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), databaseTimeout)
	defer cancel()
	if err := connection.Connect(ctx); err != nil {
		return nil, fmt.Errorf("northbound database: %w", err)
	}
	return &store{client: connection, schema: connection.Schema(), playNorthd: playNorthd}, nil
}

// with runs work on the current contents and saves what it changed, even if it
// fails: the real service has no rollback.
func (s *store) with(work func(*state) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	db, err := s.load()
	if err != nil {
		return err
	}
	before, err := s.encode(db)
	if err != nil {
		return err
	}
	refusal := work(db)
	if s.playNorthd {
		db.runNorthd()
	}
	after, err := s.encode(db)
	if err != nil {
		return err
	}
	var operations []ovsdb.Operation
	for i, spec := range db.tables() {
		operations = append(operations, changes(spec, before[i], after[i])...)
	}
	if len(operations) > 0 {
		_, err = s.transact(operations)
	}
	return cmp.Or(err, refusal)
}

func (s *store) load() (*state, error) {
	db := new(state)
	var selects []ovsdb.Operation
	for _, spec := range db.tables() {
		selects = append(selects, ovsdb.Operation{Op: ovsdb.OperationSelect, Table: spec.name})
	}
	results, err := s.transact(selects)
	if err != nil {
		return nil, err
	}
	for i, spec := range db.tables() {
		if err := spec.rows.fill(s.schema.Table(spec.name), results[i].Rows); err != nil {
			return nil, fmt.Errorf("table %s: %w", spec.name, err)
		}
	}
	return db, nil
}

func (s *store) encode(db *state) ([]map[string]ovsdb.Row, error) {
	var tables []map[string]ovsdb.Row
	for _, spec := range db.tables() {
		rows, err := spec.rows.encode(s.schema.Table(spec.name))
		if err != nil {
			return nil, fmt.Errorf("table %s: %w", spec.name, err)
		}
		tables = append(tables, rows)
	}
	return tables, nil
}

func (s *store) transact(operations []ovsdb.Operation) ([]ovsdb.OperationResult, error) {
	ctx, cancel := context.WithTimeout(context.Background(), databaseTimeout)
	defer cancel()
	results, err := s.client.Transact(ctx, operations...)
	for _, result := range results {
		if result.Error != "" {
			return nil, fmt.Errorf("OVSDB Error: %s: %s", result.Error, result.Details)
		}
	}
	return results, err
}
