package disk

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// maxTwins bounds the requests spent on looking for a disk that a killed apply left behind.
const maxTwins = 10

func validate(config Model, d *schema.Diagnostics) {
	config.layout().Validate(d, nil)
	if !config.Permanently.Or(true) && config.Alias.IsNull() {
		d.Errorf(schema.At("alias"), "Missing alias", "With permanently = false, alias must be set: it is what finds the disk in the recycle bin.")
	}
}

func plan(p *resources.Plan[Model]) {
	recycle.Plan(p, p.Prior.Settings, p.Config.Settings)
	if p.Action == resources.Create || p.Action == resources.Update && p.Changed("backup", "shareable") {
		p.Planned.layout().Validate(p.Diagnostics, nil)
	}
	if p.Action != resources.Update {
		return
	}
	RefuseShrinking(p.Diagnostics, schema.At("size"), p.Prior.Alias.Get(), p.Planned.Size, p.Prior.Size.Get())
	if p.Changed("storage_domain_id") && p.Config.ProfileID.IsNull() {
		p.Planned.ProfileID.SetUnknown() // a profile belongs to one domain
	}
}

func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	placed := p.Action == resources.Create || p.Action == resources.Update && p.Changed("storage_domain_id", "size", "shareable")
	if placed && p.Planned.StorageDomainID.IsKnown() {
		if err := p.Planned.layout().CheckDomain(ctx, engine, p.Diagnostics, nil, p.Planned.StorageDomainID.Get()); err != nil {
			return err
		}
	}
	switch {
	case p.HasError() || p.Action != resources.Create && p.Action != resources.Update:
		return nil
	case p.Action == resources.Update:
		return errors.Join(checkRoom(ctx, engine, p), refuseUndone(ctx, engine, p))
	case !p.Planned.Alias.IsKnown():
		return checkRoom(ctx, engine, p)
	}
	switch found, err := restorable(ctx, engine, p.Planned); {
	case errors.Is(err, errWhichDisk):
		p.Errorf(schema.At("alias"), "Several recycled disks match", "Nothing is restored, because %v.", err)
	case err != nil:
		return err
	case found == nil:
		twin := WarnOfTwin(ctx, engine, p.Diagnostics, p.Planned.Alias.Get(), p.Predecessor)
		return errors.Join(twin, checkRoom(ctx, engine, p))
	default:
		recycle.Announce(p.Diagnostics, "disk", found.ID, client.Value(found.Alias))
		RefuseShrinking(p.Diagnostics, schema.At("size"), client.Value(found.Alias), p.Planned.Size, client.Value(found.Size))
	}
	return nil
}

// WarnOfTwin covers an apply that was killed in mid-create. Aliases repeat, so the twin is never adopted.
func WarnOfTwin(ctx context.Context, engine *resources.Engine, d *schema.Diagnostics, alias, predecessor string) error {
	twins, err := engine.DisksNamed(ctx, alias)
	twins = slices.DeleteFunc(twins, func(twin client.Disk) bool { return twin.ID == predecessor })
	for _, twin := range twins[:min(len(twins), maxTwins)] {
		disk, err := engine.DiskWithVMs(ctx, twin.ID)
		if err != nil {
			return err
		}
		if len(disk.VMs.All()) > 0 {
			continue
		}
		if ofTemplate, err := engine.IsTemplateDisk(ctx, twin.ID); err != nil {
			return err
		} else if !ofTemplate {
			d.Warnf(schema.At("alias"), "An unattached disk has this alias",
				"Disk %s is already called %q and is attached to no VM. If an interrupted apply left it behind, import it or delete it. Otherwise this plan makes a second disk of that name.",
				twin.ID, alias)
			break
		}
	}
	return err
}
