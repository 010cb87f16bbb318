package template

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	for alias, entry := range config.Disks.Items() {
		if entry.DomainIDs.IsKnown() && len(entry.DomainIDs.Get()) == 0 {
			d.Errorf(diskPath(alias), "A disk needs a storage domain", "%s must name at least one domain, or be left out.",
				diskPath(alias).At(diskAttr.DomainIDs))
		}
	}
}

// isReshaped reports whether an edit gives a disk another format or allocation than the state knows of.
func isReshaped(p *lifecycle.Plan[model]) bool {
	for alias, before := range p.Prior.Disks.Items() {
		after := p.Config.Disks.Items()[alias]
		stated := diskSchema.NotNull(before).Only(diskSchema.NotNull(after))
		if diskSchema.Changed(before, after).Only(stated).Has(diskAttr.Format, diskAttr.Sparse) {
			return true
		}
	}
	return false
}

// checkDisks checks the disk map against the disks of the source VM or, for an update, of the template.
func checkDisks(ctx context.Context, e engine, p *lifecycle.Plan[model], attachments []storage.Attachment) error {
	for _, alias := range p.Planned.Disks.Keys() {
		entry, matching, path := p.Planned.Disks.Items()[alias], disk.Named(attachments, alias), diskPath(alias)
		if len(matching) != 1 {
			outlook := schema.Stays
			if p.Operation != lifecycle.Update && e.WillChange(p.Planned.VMID.Get()) { // it may get that disk
				outlook = schema.Clears
			}
			p.Obstaclef(outlook, path, "Unknown disk", "In disk, %v.", errNoSuchDisk(alias, attachments))
			continue
		}
		have := diskOf(matching[0].Disk)
		want := diskSchema.Overlay(have, entry)
		if fixed := diskSchema.Unmet(want, have).Without(diskAttr.DomainIDs); p.Operation == lifecycle.Update && len(fixed) > 0 {
			p.Errorf(path, "A disk keeps its format", "Disk %q of the template has another %s, which is chosen when it is made. "+
				"Remove that, or make a new version of the template.", alias, fixed)
		}
		layout := disk.Layout{Format: want.Format, Sparse: want.Sparse}
		if layout.Format.Get() == disk.COW && !entry.Sparse.Or(true) {
			p.Errorf(path, "Impossible disk settings", `%s = false needs format = "raw".`, path.At(diskAttr.Sparse))
		}
		for _, domainID := range entry.DomainIDs.Items() {
			if err := layout.CheckDomain(ctx, e.StorageDomains, p.Diagnostics, path, domainID); err != nil {
				return err
			}
		}
		if p.Operation == lifecycle.Update && !want.DomainIDs.HasUnknown() {
			if err := checkCopiesInUse(ctx, e, p, alias, have, want); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkOwnDisks(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Changed(attr.Disks) || len(p.Planned.Disks.Keys()) == 0 {
		return nil
	}
	attachments, err := e.Templates.Disks(ctx, p.Prior.ID.Get())
	if err != nil {
		return err
	}
	return checkDisks(ctx, e, p, attachments)
}

// checkCopiesInUse looks for thin VMs on the copies that go.
func checkCopiesInUse(ctx context.Context, e engine, p *lifecycle.Plan[model], alias string, have, want Disk) error {
	leaving := slices.DeleteFunc(have.DomainIDs.Items(), func(id string) bool { return slices.Contains(want.DomainIDs.Items(), id) })
	if len(leaving) == 0 {
		return nil
	}
	vms, err := e.VMs.BasedOn(ctx, p.Prior.ID.Get())
	for _, listed := range vms {
		vm, err := e.VMs.Get(ctx, listed.ID, compute.VMParts{Hardware: true})
		if client.UnlessGone(err) != nil {
			return err
		}
		for _, attached := range disk.Named(client.Value(vm).Attachments.All(), alias) {
			if domainID := attached.Disk.DomainID(); slices.Contains(leaving, domainID) {
				p.Errorf(diskPath(alias), "The copy is in use", "Disk %q of VM %q lies on the template's copy on storage domain %s. "+
					"Move that disk, or destroy the VM, in an apply of its own first.", alias, client.Value(vm.Name), domainID)
			}
		}
	}
	return err
}
