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

func parts(m model) []schema.String { return []schema.String{m.EngineNetworkID, m.ProfileID} }

// UsersOf returns what keeps a network from being deleted.
func UsersOf(ctx context.Context, run *lifecycle.Run, id string) ([]lifecycle.User, error) {
	e, m := lifecycle.Bind[engine](run), model{Meta: lifecycle.Meta{ID: schema.Known(id)}}
	network, err := e.SDN.Network(ctx, id)
	if err != nil {
		return nil, client.UnlessGone(err)
	}
	copies, err := copiesByName(ctx, e, network)
	if err != nil {
		return nil, err
	} else if len(copies) > 0 {
		m.EngineNetworkID = schema.Known(copies[0].ID)
	}
	return users(ctx, e, m)
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	routers, err := router.WithGatewayOn(ctx, e.SDN, m.ID.Get())
	if err != nil || m.EngineNetworkID.IsNull() {
		return routers, err
	}
	machines, err := e.Machines.OnNetwork(ctx, m.EngineNetworkID.Get())
	return append(routers, machines...), err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	network, err := e.SDN.Network(ctx, m.ID.Get())
	if err != nil {
		return err
	}
	copies, err := copiesOf(ctx, e, network, m)
	for _, copied := range copies {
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
