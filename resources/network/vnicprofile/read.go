package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	profile, err := e.VNICProfiles.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	return fromEngine(ctx, e, profile)
}

func importProfile(ctx context.Context, e engine, id string) (m model, err error) {
	scope, query := lookup.Scoped("vNIC profile", id, "NETWORK_ID")
	all, err := e.VNICProfiles.List(ctx)
	all = lookup.Where(all, func(p network.VNICProfile) bool { return lookup.Passes(scope, p.Network.RefID()) })
	profile, err := lookup.Find(query, all, err, func(p network.VNICProfile) lookup.Candidate {
		return lookup.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: "on network " + p.Network.RefID()}
	})
	m.ID = schema.Known(profile.ID)
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.NetworkID.IsKnown() {
		return "", nil
	}
	profile, err := e.VNICProfiles.Named(ctx, planned.NetworkID.Get(), planned.Name.Get())
	return lookup.Taken(client.Value(profile).ID, err)
}
