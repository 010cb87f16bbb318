package disk

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

var errWhichDisk = errors.New("nothing tells which of them is this one. Rename the right one in the portal and import it, or set restore = false")

// restorable returns the recycled disk that a create brings back, or nil.
func restorable(ctx context.Context, engine *resources.Engine, planned Model) (*client.Disk, error) {
	if !planned.Restore.Get() || !planned.Alias.IsKnown() {
		return nil, nil
	}
	bin, err := engine.DisksContaining(ctx, recycle.Mark)
	bin = recycle.Matching(engine, bin, planned.Alias.Get(), candidate)
	if err != nil || len(bin) == 0 {
		return nil, err
	}
	domains, err := engine.StorageDomains(ctx)
	if err != nil {
		return nil, err
	}
	dataCenters := map[string][]client.Ref{}
	for _, domain := range domains {
		dataCenters[domain.ID] = domain.DataCenters
	}
	return newest(planned, slices.DeleteFunc(bin, func(disk client.Disk) bool {
		elsewhere := planned.StorageDomainID.IsKnown() && !slices.Equal(dataCenters[disk.DomainID()], dataCenters[planned.StorageDomainID.Get()])
		return elsewhere || len(declared.Unmet(declared.Pick(planned, declared.Named(schema.Replace)...), fromEngine(&disk))) > 0
	}))
}

// newest must choose among disks that shared an alias and went in one run: a guess would give one resource another's data.
func newest(planned Model, bin []client.Disk) (*client.Disk, error) {
	var twins, alike []string
	var choice *client.Disk
	for _, disk := range bin {
		if client.Value(disk.Alias) != client.Value(bin[0].Alias) {
			break
		}
		twins = append(twins, disk.ID)
		if have := fromEngine(&disk); have.Description.Get() == planned.Description.Get() &&
			ObservedSize(planned.Size, disk.Size) == planned.Size && (planned.StorageDomainID.IsUnknown() || disk.IsOn(planned.StorageDomainID.Get())) {
			alike, choice = append(alike, disk.ID), &disk
		}
	}
	switch {
	case len(twins) == 1:
		return &bin[0], nil
	case len(twins) == 0 || len(alike) == 1:
		return choice, nil
	default:
		return nil, fmt.Errorf("disks %s were recycled together under the alias %q, and %w", resources.List(twins), planned.Alias.Get(), errWhichDisk)
	}
}

// restore renames the disk last, so that until then it stays in the bin whatever happens.
func restore(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], disk client.Disk) error {
	unnamed := a.Planned
	unnamed.Alias = schema.String{}
	return recycle.Restore(ctx, a, disk.ID, func() error {
		if err := Converge(ctx, engine, disk.ID, unnamed, a.Done); err != nil {
			return err
		}
		return rename(ctx, engine, disk.ID, a.Planned.Alias.Get())
	}, func(ctx context.Context) error {
		return rename(ctx, engine, disk.ID, client.Value(disk.Alias))
	})
}

func rename(ctx context.Context, engine *resources.Engine, id, alias string) error {
	return Converge(ctx, engine, id, Model{Alias: schema.Known(alias)}, func(...string) {})
}
