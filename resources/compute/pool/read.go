package pool

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	pool, err := e.Pools.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	if link(mapping.FromEngine, &m, pool); pool.Template == nil { // the engine shows that of the first VM, and there is none
		m.TemplateID.SetUnknown()
	}
	return m, nil
}

func candidate(pool compute.Pool) lookup.Candidate {
	return lookup.Candidate{ID: pool.ID, Name: client.Value(pool.Name)}
}

func importPool(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("VM pool", id, candidate, func() ([]compute.Pool, error) { return e.Pools.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	pools, err := e.Pools.List(ctx)
	pool, err := client.First(pools, err, func(pool compute.Pool) bool { return client.Value(pool.Name) == planned.Name.Get() })
	return lookup.Taken(client.Value(pool).ID, err)
}

// DataSource is data "zvirt_vm_pool".
var DataSource = named.Source("zvirt_vm_pool", "VM pool", candidate,
	func(ctx context.Context, e engine) ([]compute.Pool, error) { return e.Pools.List(ctx) })
