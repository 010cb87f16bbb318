// Package routerinterface is zvirt_router_interface.
package routerinterface

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Model is a zvirt_router_interface.
type Model struct {
	resources.Meta
	RouterID, SubnetID, IP schema.String
}

// Resource is zvirt_router_interface.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_router_interface", Noun: "router interface", Identity: []string{"router_id", "id"},
	Schema: resources.Declare("Joins a subnet to a router, which takes the subnet's `gateway_ip`.", func(m *Model) []*schema.Attribute {
		return []*schema.Attribute{
			schema.Attr(&m.RouterID, "router_id", "The router.", schema.Required, schema.Replace, schema.UUID),
			schema.Attr(&m.SubnetID, "subnet_id", "The subnet. It must have a `gateway_ip`.", schema.Required, schema.Replace, schema.UUID),
			schema.Attr(&m.IP, "ip_address", "The router's address on the subnet.", schema.Computed),
		}
	}),
	Read: read, Create: create, Delete: remove,
	Import: importInterface, Conflict: conflict,
}

func fromSDN(found sdn.Interface) Model {
	return Model{resources.Meta{ID: schema.Known(found.ID)}, schema.Known(found.RouterID), schema.Known(found.SubnetID), schema.NonZero(found.Address)}
}

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	found, err := engine.SDN.Interface(ctx, r.Prior.RouterID.Get(), r.Prior.ID.Get())
	return fromSDN(found), err
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	made, err := engine.SDN.AddInterface(ctx, a.Planned.RouterID.Get(), a.Planned.SubnetID.Get())
	return a.Made(made.ID, resources.Fields{}.Blame(err))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.RemoveInterface(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}

func importInterface(ctx context.Context, engine *resources.Engine, id string) (Model, error) {
	ids, err := resources.SplitID(id, "ROUTER_ID/INTERFACE_ID")
	if err != nil {
		return Model{}, errors.New(err.Error() + " or ROUTER_ID/SUBNET_ID")
	}
	interfaces, err := engine.SDN.Interfaces(ctx, ids[0])
	if err != nil {
		return Model{}, err
	}
	for _, found := range interfaces {
		if found.SubnetID == ids[1] {
			ids[1] = found.ID
		}
	}
	found, err := resources.Find(resources.Lookup{Noun: "interface of that router", ID: ids[1]}, interfaces, func(found sdn.Interface) resources.Candidate {
		return resources.Candidate{ID: found.ID, Name: found.Address, Where: "on subnet " + found.SubnetID}
	})
	return fromSDN(found), err
}

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if !planned.RouterID.IsKnown() || !planned.SubnetID.IsKnown() {
		return "", nil
	}
	found, err := engine.SDN.Interface(ctx, planned.RouterID.Get(), planned.SubnetID.Get())
	if errors.Is(err, client.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return found.RouterID + "/" + found.ID, nil
}
