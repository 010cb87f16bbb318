package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// restorable lists the recycled disks that a create could bring back, the newest first.
func restorable(ctx context.Context, engine *resources.Engine, planned Model) ([]client.Disk, error) {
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
	return slices.DeleteFunc(bin, func(disk client.Disk) bool {
		elsewhere := planned.StorageDomainID.IsKnown() && !slices.Equal(dataCenters[disk.DomainID()], dataCenters[planned.StorageDomainID.Get()])
		return elsewhere || len(declared.Unmet(declared.Pick(planned, declared.Named(schema.Replace)...), fromEngine(&disk))) > 0
	}), nil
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
