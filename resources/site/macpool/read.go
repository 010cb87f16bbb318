package macpool

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	pool, err := e.Pools.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	return fromEngine(pool), nil
}

func importPool(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("MAC pool", id, candidate, func() ([]site.MACPool, error) { return e.Pools.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	pool, err := e.Pools.Named(ctx, planned.Name.Get())
	return lookup.Taken(client.Value(pool).ID, err)
}

func candidate(pool site.MACPool) lookup.Candidate {
	return lookup.Candidate{ID: pool.ID, Name: client.Value(pool.Name)}
}

// DataSource is data "zvirt_mac_pool".
var DataSource = named.Source("zvirt_mac_pool", "MAC pool", candidate,
	func(ctx context.Context, e engine) ([]site.MACPool, error) { return e.Pools.List(ctx) })
