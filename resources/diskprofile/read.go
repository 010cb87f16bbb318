package diskprofile

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (m Model, err error) {
	profile, err := engine.DiskProfile(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	link(resources.FromEngine, &m, profile)
	if profile.QoS.RefID() == "" || r.Prior.IOTune.IsNull() && r.Fill == schema.FillNone {
		return m, nil
	}
	dataCenter, err := dataCenterOf(ctx, engine, m)
	if err != nil {
		return m, err
	}
	switch qos, err := engine.StorageQoS(ctx, dataCenter, profile.QoS.ID); {
	case client.IsDenied(err):
		m.IOTune.SetUnknown()
	case err == nil:
		var limits Limits
		linkLimits(resources.FromEngine, &limits, qos)
		m.IOTune = schema.NonZero(limits)
	case !errors.Is(err, client.ErrNotFound):
		return m, resources.While("reading its limits", err)
	}
	return m, nil
}

// dataCenterOf never gives ErrNotFound, which would be taken to mean the profile.
func dataCenterOf(ctx context.Context, engine *resources.Engine, m Model) (string, error) {
	domain, err := engine.StorageDomain(ctx, m.StorageDomainID.Get())
	if errors.Is(err, client.ErrNotFound) || err == nil && len(domain.DataCenters) == 0 {
		return "", fmt.Errorf("storage domain %s %w", m.StorageDomainID.Get(), errDetached)
	} else if err != nil {
		return "", resources.While("reading its storage domain", err)
	}
	return domain.DataCenters[0].ID, nil
}

var errDetached = errors.New("is in no data center that this user sees, and I/O limits are kept there. Attach the domain first")

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if !planned.StorageDomainID.IsKnown() {
		return "", nil
	}
	profile, err := engine.DiskProfileNamed(ctx, planned.StorageDomainID.Get(), planned.Name.Get())
	if errors.Is(err, client.ErrNotFound) {
		return "", nil
	}
	return client.Value(profile).ID, err
}

func importProfile(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("disk profile", id, func() ([]resources.Candidate, error) {
		profiles, err := engine.DiskProfiles(ctx)
		return resources.Candidates(profiles, func(p client.DiskProfile) resources.Candidate {
			return resources.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: "on storage domain " + p.Domain.RefID()}
		}), err
	})
	return m, err
}
