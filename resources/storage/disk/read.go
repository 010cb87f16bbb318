package disk

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

func fetch(ctx context.Context, e engine, r *lifecycle.Read[Model]) (*storage.Disk, error) {
	if r.Refreshing {
		return e.Disks.Refresh(ctx, r.Prior.ID.Get(), r.Prior.Alias.Get())
	}
	return e.Disks.Get(ctx, r.Prior.ID.Get())
}

func read(ctx context.Context, e engine, r *lifecycle.Read[Model]) (Model, error) {
	disk, err := fetch(ctx, e, r)
	switch {
	case err != nil:
		return Model{}, err
	case recycle.Holds(client.Value(disk.Alias)):
		return Model{}, client.ErrNotFound
	case disk.Size == nil:
		return Model{}, errors.New("it is a direct LUN, which zvirt_disk cannot manage. Use zvirt_lun")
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

// Candidate describes a disk for a lookup.
func Candidate(disk storage.Disk) lookup.Candidate {
	return lookup.Candidate{ID: disk.ID, Name: client.Value(disk.Alias), Where: "on storage domain " + disk.DomainID()}
}

// Resolve takes an import id that is a disk's id or its alias.
func Resolve(ctx context.Context, disks storage.Disks, id string) (lifecycle.Meta, error) {
	found, err := lookup.ResolveID("disk", id, Candidate, func() ([]storage.Disk, error) { return disks.Named(ctx, id) })
	return lifecycle.Meta{ID: found}, err
}

func importDisk(ctx context.Context, e engine, id string) (m Model, err error) {
	m.Meta, err = Resolve(ctx, e.Disks, id)
	return m, err
}

var moves = map[string]func([]byte) (Model, error){
	"ovirt_disk":            fromOVirt,
	"ovirt_disk_from_image": fromOVirt,
	"ovirt_image_transfer":  fromOVirt,
}

// fromOVirt keeps the id and the choices made at creation. The refresh reads the
// rest, which the oVirt provider may never have applied, or has in other units.
func fromOVirt(raw []byte) (Model, error) {
	return declared.Pick(declared.Decode(raw), declared.Changing(schema.Replace), attr.ID, attr.Alias), nil
}
