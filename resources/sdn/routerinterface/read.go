package routerinterface

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	found, err := e.SDN.Interface(ctx, r.Prior.RouterID.Get(), r.Prior.ID.Get())
	return fromSDN(found), err
}

func importInterface(ctx context.Context, e engine, id string) (model, error) {
	ids, err := lookup.SplitID(id, "ROUTER_ID/INTERFACE_ID")
	if err != nil {
		return model{}, errors.New(err.Error() + " or ROUTER_ID/SUBNET_ID")
	}
	interfaces, err := e.SDN.Interfaces(ctx, ids[0])
	for _, found := range interfaces {
		if found.SubnetID == ids[1] {
			ids[1] = found.ID
		}
	}
	query := lookup.Query{Noun: "interface of that router", ID: ids[1]}
	found, err := lookup.Find(query, interfaces, err, func(found sdn.Interface) lookup.Candidate {
		return lookup.Candidate{ID: found.ID, Name: found.Address, Where: "on subnet " + found.SubnetID}
	})
	return fromSDN(found), err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.RouterID.IsKnown() || !planned.SubnetID.IsKnown() {
		return "", nil
	}
	found, err := e.SDN.Interface(ctx, planned.RouterID.Get(), planned.SubnetID.Get())
	if err != nil {
		return "", client.UnlessGone(err)
	}
	return found.RouterID + "/" + found.ID, nil
}
