package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

var errStrayed = errors.New("was detached by hand, and now has another VM or another alias. " +
	"Detach it there and give it its alias back, or set restore = false to get an empty disk instead")

// formerDisk returns the disk that a new entry takes back, or nil: the one that was detached by hand, or else the newest in the bin.
func formerDisk(ctx context.Context, e engine, c *lifecycle.Change[Model], vmID string, entry Attachment) (*storage.Disk, error) {
	var candidates []storage.Disk
	if c.Planned.Restore.Get() {
		bin, err := e.Disks.Containing(ctx, recycle.Mark)
		if err != nil {
			return nil, lifecycle.While("looking in the recycle bin", err)
		}
		candidates = slices.DeleteFunc(recycle.Matching(e.Run, bin, binName(vmID, entry.key()), disk.Candidate), func(d storage.Disk) bool {
			return !lookup.Passes(entry.Format, client.Value(d.Format)) || !lookup.Passes(entry.Sparse, client.Value(d.Sparse))
		})
	}
	strayed := c.Prior.memo.Strayed[entry.key()]
	if strayed.ID != "" {
		candidates = slices.Insert(candidates, 0, storage.Disk{ID: strayed.ID, Alias: &strayed.Alias})
	}
	for _, candidate := range candidates {
		found, err := e.Disks.WithVMs(ctx, candidate.ID)
		if errors.Is(err, client.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		alias := client.Value(found.Alias) // any other says that someone has taken the disk for their own
		isElsewhere := slices.ContainsFunc(found.VMs.All(), func(vm client.Ref) bool { return vm.ID != vmID })
		if !isElsewhere && (alias == entry.key() || alias == client.Value(candidate.Alias)) {
			return found, nil
		} else if found.ID == strayed.ID && c.Planned.Restore.Get() && !recycle.Holds(alias) {
			return nil, fmt.Errorf("its disk %s %w", found.ID, errStrayed)
		}
	}
	return nil, nil
}

// homeDomain is where a new disk goes unless its entry says: beside the boot disk, or else the first native one.
func (m Model) homeDomain() (domainID schema.String) {
	for _, key := range slices.Backward(m.Disks.Keys()) {
		native := m.Disks.Items()[key]
		if domainID = native.StorageDomainID; m.memo.Attached[native.ID.Get()].Bootable {
			break
		}
	}
	return domainID
}

// additions checks the disks that the map adds to an existing VM.
func (q *inquiry) additions(ctx context.Context) error {
	if !q.Prior.Disks.IsKnown() || q.applying {
		return nil
	}
	for _, entry := range newEntries(q.Change, q.Prior) {
		former, err := formerDisk(ctx, q.engine, q.Change, q.Prior.ID.Get(), entry)
		switch {
		case errors.Is(err, errStrayed):
			q.Errorf(entry.path(), "The disk is elsewhere", "VM %s cannot get %s back: %v.", q.Prior.label(""), entry.path(), err)
			return nil
		case err != nil:
			return err
		case former == nil:
			err = checkNewDisk(ctx, q.engine, q.Change, entry, q.Prior.homeDomain())
		default:
			q.Warnf(entry.path(), "Former disk will be restored", "Instead of making a new disk, apply gives VM %s back "+
				"its disk %s (%s), with its data.", q.Prior.label(""), client.Value(former.Alias), former.ID)
			disk.RefuseShrinking(q.Diagnostics, entry.path().At(entryAttr.Size), entry.key(), entry.Size, client.Value(former.Size))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkNewDisk is for an entry that makes its disk, on home unless it names a domain.
func checkNewDisk(ctx context.Context, e engine, c *lifecycle.Change[Model], entry Attachment, home schema.String) error {
	path, domainID := entry.path(), entry.StorageDomainID
	if domainID.IsNull() {
		domainID = home
	}
	switch {
	case entry.Size.IsNull():
		c.Errorf(path.At(entryAttr.Size), "A new disk needs a size", "%s names no disk of the VM or of its template, so it makes one. "+
			"Give it a size, or correct the key.", path)
	case domainID.IsNull():
		c.Errorf(path.At(entryAttr.StorageDomainID), "A new disk needs a storage domain",
			"The VM has no disk that %s could go beside. Give it a storage_domain_id.", path)
	}
	entry.Over(attachment.Defaults).Validate(c.Diagnostics, path)
	if entry.asNew().layout().Validate(c.Diagnostics, path); c.HasError() || !domainID.IsKnown() {
		return nil
	}
	if err := entry.asNew().layout().CheckDomain(ctx, e.StorageDomains, c.Diagnostics, path, domainID.Get()); err != nil || c.HasError() {
		return err
	}
	quotaID := c.Planned.QuotaID
	shortfall, err := disk.Growth{QuotaID: quotaID, DomainID: domainID, Wanted: entry.Size.Get()}.Check(ctx, e.Meter)
	shortfall.Report(c.Diagnostics, path.At(entryAttr.Size))
	return errors.Join(err, checkProfile(ctx, e, c, entry, domainID))
}

// checkCopy is for an entry that shapes a new VM's copy of a template's disk.
func checkCopy(ctx context.Context, e engine, c *lifecycle.Change[Model], entry Attachment, source storage.Attachment) error {
	path, layout := entry.path(), disk.LayoutOf(source.Disk)
	entry.Over(attachment.SettingsOf(source)).Validate(c.Diagnostics, path)
	if !c.Planned.Clone.Or(true) && (entry.Format.Get() == disk.Raw || !entry.Sparse.Or(true)) {
		c.Errorf(path, contradiction, `%s asks for a format or an allocation that a thin copy cannot have: it is always a sparse "cow". `+
			"Set clone = true, or remove format and sparse.", path)
	}
	domainID := entry.StorageDomainID
	if domainID.IsNull() {
		domainID = schema.NonZero(source.Disk.DomainID())
	}
	if isShaped := !entry.Format.IsNull() || !entry.Sparse.IsNull(); isShaped && c.Planned.Clone.Get() {
		shaped := Attachment{Format: layout.Format, Sparse: layout.Sparse}
		entrySchema.Copy(&shaped, entry, entrySchema.NotNull(entry))
		if shaped.layout().Validate(c.Diagnostics, path); domainID.IsKnown() && !c.HasError() {
			if err := shaped.layout().CheckDomain(ctx, e.StorageDomains, c.Diagnostics, path, domainID.Get()); err != nil {
				return err
			}
		}
	}
	return checkProfile(ctx, e, c, entry, domainID)
}

// checkFirstEntries checks the disk map of a new VM against the disks of its template.
func checkFirstEntries(ctx context.Context, e engine, c *lifecycle.Change[Model], sources []storage.Attachment) error {
	var home schema.String
	var boots []string
	for _, source := range slices.Backward(sources) {
		block := c.Planned.block(source.Alias())
		if home.IsNull() || client.Value(source.Bootable) {
			if home = block.StorageDomainID; home.IsNull() {
				home = schema.NonZero(source.Disk.DomainID())
			}
		}
		if client.Value(source.Bootable) && block.Bootable.IsNull() && !declared.Unknown(c.Planned).Has(diskLists) {
			boots = append(boots, source.Alias())
		}
	}
	for _, entry := range c.Planned.entries() {
		var err error
		if matching := disk.Named(sources, entry.key()); len(matching) > 0 {
			err = checkCopy(ctx, e, c, entry, matching[0])
		} else {
			err = checkNewDisk(ctx, e, c, entry, home)
		}
		if entry.Bootable.Get() && len(boots) > 0 {
			c.Errorf(entry.path(), contradiction, "%s is bootable, and so is the template's disk %q. Give that one bootable = false.",
				entry.path(), boots[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkProfile wants an entry's disk profile on the storage domain where its disk will be.
func checkProfile(ctx context.Context, e engine, c *lifecycle.Change[Model], entry Attachment, domainID schema.String) error {
	if !entry.ProfileID.IsKnown() || !domainID.IsKnown() {
		return nil
	}
	path := entry.path().At(entryAttr.ProfileID)
	profile, err := e.DiskProfiles.Get(ctx, entry.ProfileID.Get())
	if errors.Is(err, client.ErrNotFound) || err == nil && profile.Domain.RefID() != domainID.Get() {
		c.Errorf(path, "Unsuitable disk profile", "%s is %s, but this user sees no such profile on the disk's storage domain %s. "+
			"A profile belongs to one domain: name one of that.", path, entry.ProfileID.Get(), domainID.Get())
	}
	return client.UnlessGone(err)
}
