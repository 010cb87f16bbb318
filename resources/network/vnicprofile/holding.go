package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/qos"
)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.NetworkID, At: attr.NetworkID}, {ID: m.QoSID, At: attr.QoSID, Of: qos.Resource}}
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	return e.Machines.On(ctx, m.ID.Get())
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.VNICProfiles.Update(ctx, m.ID.Get(), network.VNICProfile{Name: &name})
}
