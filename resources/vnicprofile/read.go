package vnicprofile

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[model]) (model, error) {
	profile, err := engine.VNICProfile(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	return fromEngine(ctx, engine, profile)
}

func importProfile(ctx context.Context, engine *resources.Engine, id string) (m model, err error) {
	scope, lookup := resources.ScopedLookup("vNIC profile", id, "NETWORK_ID")
	all, err := engine.VNICProfiles(ctx)
	if err != nil {
		return m, err
	}
	all = slices.DeleteFunc(slices.Clone(all), func(p client.VNICProfile) bool { return !resources.Passes(scope, p.Network.RefID()) })
	profile, err := resources.Find(lookup, all, func(p client.VNICProfile) resources.Candidate {
		return resources.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: "on network " + p.Network.RefID()}
	})
	m.ID = schema.Known(profile.ID)
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned model) (string, error) {
	if !planned.NetworkID.IsKnown() {
		return "", nil
	}
	profile, err := engine.VNICProfileNamed(ctx, planned.NetworkID.Get(), planned.Name.Get())
	return resources.Taken(client.Value(profile).ID, err)
}
