package network

import (
	"context"

	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
)

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	return e.Machines.OnNetwork(ctx, m.ID.Get())
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.Networks.Update(ctx, m.ID.Get(), network.Network{Name: &name}, nil)
}
