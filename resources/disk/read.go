package disk

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	disk, err := engine.Disk(ctx, r.Prior.ID.Get())
	switch {
	case err != nil:
		return Model{}, err
	case recycle.Holds(client.Value(disk.Alias)):
		return Model{}, client.ErrNotFound
	case disk.Size == nil:
		return Model{}, errors.New("it is a direct LUN, which zvirt_disk cannot manage. Attach it by its id instead")
	}
	m := fromEngine(disk)
	m.Size = ObservedSize(r.Prior.Size, disk.Size)
	if disk.IsOn(r.Prior.StorageDomainID.Get()) {
		m.StorageDomainID = r.Prior.StorageDomainID
	}
	// A snapshot can leave a format and an allocation that could not be asked for together.
	var impossible schema.Diagnostics
	if m.layout().Validate(&impossible, nil); impossible.HasError() && r.Fill == schema.FillAll {
		m.Sparse.SetUnknown()
	}
	return m, nil
}

func candidate(disk client.Disk) resources.Candidate {
	return resources.Candidate{ID: disk.ID, Name: client.Value(disk.Alias), Where: "on storage domain " + disk.DomainID()}
}

func importDisk(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("disk", id, func() ([]resources.Candidate, error) {
		disks, err := engine.DisksNamed(ctx, id)
		return resources.Candidates(disks, candidate), err
	})
	return m, err
}
