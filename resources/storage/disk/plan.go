package disk

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// maxTwins bounds the requests spent on looking for a disk that a killed apply left behind.
const maxTwins = 10

func validate(config Model, d *schema.Diagnostics) {
	config.layout().Validate(d, nil)
	if !config.Permanently.Or(true) && config.Alias.IsNull() {
		d.Errorf(attr.Alias, "Missing alias", "With permanently = false, alias must be set: it is what finds the disk in the recycle bin.")
	}
}

func plan(p *lifecycle.Plan[Model]) {
	recycle.Plan(p, p.Prior.Settings, p.Config.Settings)
	if p.Operation == lifecycle.Create || p.Operation == lifecycle.Update && p.Changed(attr.Backup, attr.Shareable) {
		p.Planned.layout().Validate(p.Diagnostics, nil)
	}
	if p.Operation != lifecycle.Update {
		return
	}
	if HasOutgrown(p.Diagnostics, schema.At(attr.Size), p.Prior.Alias.Get(), p.Planned.Size, p.Prior.Size, p.Undrifted.Size) {
		p.Planned.Size = p.Prior.Size
	}
	RefuseShrinking(p.Diagnostics, schema.At(attr.Size), p.Prior.Alias.Get(), p.Planned.Size, p.Prior.Size.Get())
	if p.Changed(attr.StorageDomainID) && p.Config.ProfileID.IsNull() {
		p.Planned.ProfileID.SetUnknown() // a profile belongs to one domain
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	placed := p.Operation == lifecycle.Create ||
		p.Operation == lifecycle.Update && p.Changed(attr.StorageDomainID, attr.Size, attr.Shareable)
	if placed && p.Planned.StorageDomainID.IsKnown() {
		if err := p.Planned.layout().CheckDomain(ctx, e.StorageDomains, p.Diagnostics, nil, p.Planned.StorageDomainID.Get()); err != nil {
			return err
		}
	}
	switch {
	case p.HasError() || p.Operation != lifecycle.Create && p.Operation != lifecycle.Update:
		return nil
	case p.Operation == lifecycle.Update:
		return errors.Join(checkRoom(ctx, e, p), refuseUndone(ctx, e, p), checkMove(ctx, e, p))
	case !p.Planned.Alias.IsKnown():
		return checkRoom(ctx, e, p)
	}
	switch found, err := restorable(ctx, e, p.Planned); {
	case errors.Is(err, errWhichDisk):
		p.Errorf(attr.Alias, "Several recycled disks match", "Nothing is restored, because %v.", err)
	case err != nil:
		return err
	case found == nil:
		twin := WarnOfTwin(ctx, e.Disks, e.Templates, p.Diagnostics, p.Planned.Alias.Get(), p.Predecessor, "import it or delete it")
		return errors.Join(twin, checkRoom(ctx, e, p))
	default:
		recycle.Announce(p.Diagnostics, "disk", found.ID, client.Value(found.Alias))
		RefuseShrinking(p.Diagnostics, schema.At(attr.Size), client.Value(found.Alias), p.Planned.Size, client.Value(found.Size))
	}
	return nil
}

// WarnOfTwin covers an apply that was killed in mid-create. Aliases repeat, so the twin is never adopted.
func WarnOfTwin(
	ctx context.Context, disks storage.Disks, templates compute.Templates, d *schema.Diagnostics, alias, predecessor, cure string,
) error {
	twins, err := disks.LatelyNamed(ctx, alias)
	twins = slices.DeleteFunc(twins, func(twin storage.Disk) bool { return twin.ID == predecessor })
	for _, twin := range twins[:min(len(twins), maxTwins)] {
		disk, err := disks.WithVMs(ctx, twin.ID)
		if client.UnlessGone(err) != nil {
			return err
		}
		if disk == nil || len(disk.VMs.All()) > 0 {
			continue
		}
		if ofTemplate, err := templates.HasDisk(ctx, twin.ID); err != nil {
			return err
		} else if !ofTemplate {
			d.Warnf(attr.Alias, "An unattached disk has this alias",
				"Disk %s is already called %q and is attached to no VM. If an interrupted apply left it behind, %s. "+
					"Otherwise this plan makes a second disk of that name.", twin.ID, alias, cure)
			break
		}
	}
	return err
}
