package disk

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

var errWhichDisk = errors.New("nothing tells which of them is this one. " +
	"Rename the right one in the portal and import it, or set restore = false")

// restorable returns the recycled disk that a create brings back, or nil.
func restorable(ctx context.Context, e engine, planned Model) (*storage.Disk, error) {
	if !planned.Restore.Get() || !planned.Alias.IsKnown() {
		return nil, nil
	}
	bin, err := e.Disks.Containing(ctx, recycle.Mark)
	bin = recycle.Matching(e.Run, bin, planned.Alias.Get(), Candidate)
	if err != nil || len(bin) == 0 {
		return nil, err
	}
	domains, err := e.StorageDomains.List(ctx)
	if err != nil {
		return nil, err
	}
	dataCenters := map[string][]client.Ref{}
	for _, domain := range domains {
		dataCenters[domain.ID] = domain.DataCenters
	}
	return newest(planned, slices.DeleteFunc(bin, func(disk storage.Disk) bool {
		elsewhere := planned.StorageDomainID.IsKnown() &&
			!slices.Equal(dataCenters[disk.DomainID()], dataCenters[planned.StorageDomainID.Get()])
		return elsewhere || len(declared.Unmet(declared.Pick(planned, declared.Changing(schema.Replace)), fromEngine(&disk))) > 0
	}))
}

// newest must choose among disks that shared an alias and went in one run: a guess would give one resource another's data.
func newest(planned Model, bin []storage.Disk) (*storage.Disk, error) {
	var twins, fitting []string
	var choice *storage.Disk
	for _, disk := range bin {
		if client.Value(disk.Alias) != client.Value(bin[0].Alias) {
			break
		}
		twins = append(twins, disk.ID)
		alike := client.Value(disk.Description) == planned.Description.Get() && ObservedSize(planned.Size, disk.Size) == planned.Size
		if alike && (planned.StorageDomainID.IsUnknown() || disk.IsOn(planned.StorageDomainID.Get())) {
			fitting, choice = append(fitting, disk.ID), &disk
		}
	}
	switch {
	case len(twins) == 1:
		return &bin[0], nil
	case len(twins) == 0 || len(fitting) == 1:
		return choice, nil
	default:
		return nil, fmt.Errorf("disks %s were recycled together under the alias %q, and %w",
			schema.Join(twins), planned.Alias.Get(), errWhichDisk)
	}
}

// restore renames the disk last, so that until then it stays in the bin whatever happens.
func restore(ctx context.Context, e engine, a *lifecycle.Apply[Model], disk storage.Disk) error {
	unnamed := a.Planned
	unnamed.Alias = schema.String{}
	return recycle.Restore(ctx, a, disk.ID, func() error {
		if err := Converge(ctx, e.Disks, disk.ID, unnamed, a.Done); err != nil {
			return err
		}
		return rename(ctx, e, disk.ID, a.Planned.Alias.Get())
	}, func(ctx context.Context) error {
		return rename(ctx, e, disk.ID, client.Value(disk.Alias))
	})
}

func rename(ctx context.Context, e engine, id, alias string) error {
	return Converge(ctx, e.Disks, id, Model{Alias: schema.Known(alias)}, func(...schema.Field) {})
}
