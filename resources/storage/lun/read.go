package lun

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	stored, err := e.Disks.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	} else if stored.LUN == nil {
		return m, errors.New("it is an image on a storage domain, and no direct LUN. Manage it as a zvirt_disk")
	}
	link(mapping.FromEngine, &m, stored)
	m.LUNID, m.Size = schema.Known(stored.LUN.Unit.ID), schema.Known(stored.LUN.Unit.Size)
	return m, nil
}

func candidate(stored storage.Disk) lookup.Candidate {
	return lookup.Candidate{ID: stored.ID, Name: client.Value(stored.Alias), Where: "on LUN " + client.Value(stored.LUN).Unit.ID}
}

func importLUN(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("LUN", id, candidate, func() ([]storage.Disk, error) { return e.LUNs.Disks(ctx) })
	return m, err
}

// conflict goes by the LUN, which can be only one disk. Aliases can repeat.
func conflict(ctx context.Context, e engine, planned model) (string, error) {
	all, err := e.LUNs.Disks(ctx)
	stored, err := client.First(all, err, func(each storage.Disk) bool { return client.Value(each.LUN).Unit.ID == planned.LUNID.Get() })
	return lookup.Taken(client.Value(stored).ID, err)
}

// DataSource is data "zvirt_lun".
var DataSource = named.Source("zvirt_lun", "direct LUN", candidate,
	func(ctx context.Context, e engine) ([]storage.Disk, error) { return e.LUNs.Disks(ctx) })
