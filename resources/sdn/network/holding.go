package network

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client"
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/router"
	"terraform-provider-zvirt/schema"
)

func parts(m model) []schema.String {
	all := []schema.String{m.EngineNetworkID, m.ProfileID}
	for _, id := range m.ProfileIDs.Items() {
		all = append(all, schema.Known(id))
	}
	return all
}

// UsersOf returns what keeps a network from being deleted.
func UsersOf(ctx context.Context, run *lifecycle.Run, id string) ([]lifecycle.User, error) {
	return users(ctx, lifecycle.Bind[engine](run), model{Meta: lifecycle.Meta{ID: schema.Known(id)}})
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	network, err := e.SDN.Network(ctx, m.ID.Get())
	if err != nil {
		return nil, client.UnlessGone(err)
	}
	users, err := router.WithGatewayOn(ctx, e.SDN, network.ID)
	if err != nil {
		return nil, err
	}
	all, err := copiesOf(ctx, e, network, m)
	for _, copied := range all {
		machines, err := e.Machines.OnNetwork(ctx, copied.ID)
		if err != nil {
			return nil, err
		}
		users = append(users, machines...)
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	network, err := e.SDN.Network(ctx, m.ID.Get())
	if err != nil {
		return err
	}
	all, err := copiesOf(ctx, e, network, m)
	for _, copied := range all {
		err = cmp.Or(err, e.Networks.Update(ctx, copied.ID, logical.Network{Name: &name}, nil))
	}
	if err != nil {
		return err
	}
	network.Name = name
	_, err = e.SDN.UpdateNetwork(ctx, fromSDN(network).toSDN(network.ID))
	return err
}

// deleteCopy deletes the engine's copy of the network.
func deleteCopy(ctx context.Context, e engine, id string) error {
	if err := e.Machines.FreeNetworkFromBin(ctx, id); err != nil {
		return err
	}
	return e.Networks.Delete(ctx, id)
}
