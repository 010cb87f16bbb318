package domain

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/vacancy"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if given := declared.NotNull(config).Only(attr.NFS, attr.ISCSI, attr.FC, attr.Gluster, attr.Local); len(given) != 1 {
		d.Errorf(attr.NFS, "Give one kind of storage", "Set exactly one of nfs, iscsi, fc, gluster and local.")
		return
	}
	if luns, at := config.luns(); luns.IsKnown() && !luns.HasUnknown() && len(luns.Items()) == 0 {
		d.Errorf(at, "No LUN", "lun_ids needs at least one LUN.")
	}
	if config.NFSVersion.IsKnown() && config.NFS.IsNull() {
		d.Errorf(attr.NFSVersion, "Not an NFS domain", "nfs_version needs nfs.")
	}
	if config.MountOptions.IsKnown() && config.NFS.IsNull() && config.Gluster.IsNull() {
		d.Errorf(attr.MountOptions, "Nothing to mount", "mount_options needs nfs or gluster.")
	}
	if config.ImportExisting.Get() && config.Local.IsKnown() {
		d.Errorf(attr.ImportExisting, "Cannot be taken back", "The engine's API cannot take back a local domain.")
	}
}

func plan(p *lifecycle.Plan[model]) {
	switch {
	case p.Operation == lifecycle.Create && !p.Planned.ImportExisting.IsUnknown():
		p.Planned.MadeHere = schema.Known(!p.Planned.ImportExisting.Get())
	case p.Operation == lifecycle.Update:
		planUpdate(p)
	}
	if p.Changed(attr.FormatOnDestroy) && p.Planned.FormatOnDestroy.Get() && !p.Planned.MadeHere.Or(true) {
		p.Warnf(attr.FormatOnDestroy, "It will never be erased", "format_on_destroy has no effect on storage domain %q, "+
			"because this resource does not write it onto empty storage.", p.Planned.Name.Get())
	}
}

func planUpdate(p *lifecycle.Plan[model]) {
	if p.Changed(attr.State) {
		p.Planned.Status.SetUnknown()
	}
	before, _ := p.Prior.luns()
	after, at := p.Planned.luns()
	dropped := without(before.Items(), after.Items())
	if after.IsKnown() && !after.HasUnknown() && len(dropped) > 0 {
		p.Errorf(at, "A LUN cannot be taken away", "Storage domain %q has data on %s. Keep it in lun_ids, "+
			"or declare another domain for other LUNs.",
			p.Prior.Name.Get(), schema.Join(dropped))
	}
	staysActive := p.Prior.State.Get() == site.DomainActive && p.Planned.State.Get() == site.DomainActive
	if changes := p.Changes().Only(attr.NFSVersion, attr.MountOptions); len(changes) > 0 && staysActive {
		p.Errorf(changes[0], "The domain must be in maintenance", `Hosts mount it anew for a change of %s. `+
			`Set state = "maintenance" with it, and "active" again in the next apply.`, changes)
	}
}

func without(all, some []string) []string {
	return lookup.Where(all, func(id string) bool { return !slices.Contains(some, id) })
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	switch p.Operation {
	case lifecycle.Update:
		return checkMaintenance(ctx, e, p)
	case lifecycle.Create:
		checkReuse(p)
		return vacancy.Check(ctx, e.Run, p, e.emptiness(), "")
	default:
		if p.Prior.asksToFormat() {
			p.Warnf(nil, "Storage will be erased", "Storage domain %q is formatted when it is destroyed (format_on_destroy).",
				p.Prior.Name.Get())
		}
		return vacancy.Check(ctx, e.Run, p, e.emptiness(), p.Prior.ID.Get())
	}
}

// checkReuse keeps a replacement from forgetting a domain that its second half would then refuse to take back.
func checkReuse(p *lifecycle.Plan[model]) {
	if p.Predecessor != "" && !p.Planned.ImportExisting.Or(true) && !p.Replaced.asksToFormat() && p.Replaced.sharesStorage(p.Planned) {
		p.Errorf(attr.ImportExisting, "The storage is not empty", "This plan replaces storage domain %q on the same storage, "+
			"where the old domain will still lie. Set import_existing = true to take it back.", p.Replaced.Name.Get())
	}
}

// sharesStorage reports whether another domain has this one's path, or one of its LUNs.
func (m model) sharesStorage(other model) bool {
	ours, _ := m.luns()
	if theirs, _ := other.luns(); ours.IsKnown() {
		return len(without(ours.Items(), theirs.Items())) < len(ours.Items())
	}
	return len(declared.Changed(m, other).Only(attr.NFS, attr.Gluster, attr.Local)) == 0
}

func checkMaintenance(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Changed(attr.State) || p.Planned.State.Get() != site.DomainMaintenance {
		return nil
	}
	content, err := e.StorageDomains.Content(ctx, p.Prior.ID.Get())
	running := lookup.Where(content.VMs, func(g site.Guest) bool { return g.IsRunning() && !e.WillDestroy(g.ID) })
	if len(running) > 0 {
		p.Obstaclef(schema.MayClear, attr.State, "VMs run on the domain", "Storage domain %q cannot go into maintenance under %s. "+
			"Stop them, or move their disks.", p.Prior.Name.Get(), vacancy.Names(running))
	}
	return err
}
