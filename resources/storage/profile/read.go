package profile

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	profile, err := e.DiskProfiles.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	link(mapping.FromEngine, &m, profile)
	if profile.QoS.RefID() == "" || r.Prior.IOTune.IsNull() && r.Fill == schema.FillNone {
		return m, nil
	}
	dataCenter, err := dataCenterOf(ctx, e, m)
	if err != nil {
		return m, err
	}
	switch qos, err := e.QoSs.Get(ctx, dataCenter, profile.QoS.ID); {
	case client.IsDenied(err):
		m.IOTune.SetUnknown()
	case err == nil:
		var limits Limits
		linkLimits(mapping.FromEngine, &limits, qos)
		m.IOTune = schema.NonZero(limits)
	case !errors.Is(err, client.ErrNotFound):
		return m, lifecycle.While("reading its limits", err)
	}
	return m, nil
}

// dataCenterOf never gives ErrNotFound, which would be taken to mean the profile.
func dataCenterOf(ctx context.Context, e engine, m model) (string, error) {
	domain, err := e.StorageDomains.Get(ctx, m.StorageDomainID.Get())
	if errors.Is(err, client.ErrNotFound) || err == nil && len(domain.DataCenters) == 0 {
		return "", fmt.Errorf("storage domain %s %w", m.StorageDomainID.Get(), errDetached)
	} else if err != nil {
		return "", lifecycle.While("reading its storage domain", err)
	}
	return domain.DataCenters[0].ID, nil
}

var errDetached = errors.New("is in no data center that this user sees, and I/O limits are kept there. Attach the domain first")

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.StorageDomainID.IsKnown() {
		return "", nil
	}
	profile, err := e.DiskProfiles.Named(ctx, planned.StorageDomainID.Get(), planned.Name.Get())
	return client.Value(profile).ID, client.UnlessGone(err)
}

func importProfile(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("disk profile", id, candidate, func() ([]storage.DiskProfile, error) {
		return e.DiskProfiles.List(ctx)
	})
	return m, err
}

func candidate(p storage.DiskProfile) lookup.Candidate {
	return lookup.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: "on storage domain " + p.Domain.RefID()}
}

// DataSource is data "zvirt_disk_profile".
var DataSource = named.ScopedSource("zvirt_disk_profile", "disk profile",
	named.Scope[storage.DiskProfile]{
		Attribute: "storage_domain_id", Noun: "storage domain", Of: func(p storage.DiskProfile) string { return p.Domain.RefID() },
	},
	candidate, func(ctx context.Context, e engine) ([]storage.DiskProfile, error) { return e.DiskProfiles.List(ctx) })
