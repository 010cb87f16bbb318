package snapshot

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	s, err := e.Snapshots.Get(ctx, r.Prior.VMID.Get(), r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	} else if !s.IsRegular() && r.Fill == schema.FillAll {
		return model{}, errors.New("it is the engine's own " + s.Type + " snapshot, which cannot be managed")
	} else if s.IsActive() { // its creation failed
		return model{}, client.ErrNotFound
	}
	// A VM that was down had no memory to save, which is no drift.
	memory := schema.Known(r.Prior.Memory.Or(s.Memory))
	return model{
		VMID: r.Prior.VMID, Description: schema.Known(s.Description), Memory: memory, Date: schema.NonZero(s.Date),
		Status: schema.NonZero(s.Status),
	}, nil
}

// importSnapshot takes the snapshot's id or its description after the VM's id.
func importSnapshot(ctx context.Context, e engine, id string) (m model, err error) {
	parts, err := lookup.SplitID(id, "VM_ID/SNAPSHOT")
	if err != nil {
		return m, err
	}
	m.VMID = schema.Known(parts[0])
	m.ID, err = lookup.ResolveID("snapshot", parts[1], candidate, func() ([]compute.Snapshot, error) {
		return e.Snapshots.List(ctx, parts[0])
	})
	return m, err
}

func candidate(s compute.Snapshot) lookup.Candidate {
	return lookup.Candidate{ID: s.ID, Name: s.Description, Where: "taken at " + s.Date}
}
