package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func onEntry(doing string, entry Attachment, err error) error {
	return lifecycle.Blame(entry.path(), lifecycle.While(doing+" disk "+entry.key(), err))
}

// provide gives each new entry its disk. The steps that follow shape and plug it, as they do any other.
func (j diskEditor) provide(ctx context.Context) error {
	for _, entry := range newEntries(&j.Change, j.present()) {
		id, err := j.obtain(client.Correlate(ctx), entry)
		if id != "" {
			j.State.Disks = j.State.Disks.With(entry.key(), NativeDisk{ID: schema.Known(id)})
			j.State.DiskMap = j.State.DiskMap.With(entry.key(), entry)
		}
		if err != nil {
			return onEntry("adding", entry, err)
		}
		vm, err := j.VMs.Get(ctx, j.id, compute.VMParts{Hardware: true})
		if err != nil {
			return lifecycle.While("reading it", err)
		}
		j.vm.Attachments, j.State.Disks = vm.Attachments, nativeDisks(vm, j.State.Disks, j.State.nativeIDs())
	}
	return nil
}

// obtain returns the id of a disk that is attached, or may be. On a running VM it is not plugged yet.
func (j diskEditor) obtain(ctx context.Context, entry Attachment) (string, error) {
	if namesakes := disk.Named(j.vm.Attachments.All(), entry.key()); len(namesakes) > 0 {
		namesake := namesakes[0]
		if !disk.IsMadeFor(j.vm, namesake) || slices.Contains(j.State.nativeIDs(), namesake.ID) {
			return "", errors.New("the VM has another disk of that alias, " + namesake.ID + ". Choose another key")
		}
		return namesake.ID, nil // a saved plan is being applied again after a kill
	}
	settings := entry.Over(attachment.Defaults)
	settings.Active, settings.Bootable = schema.Known(settings.Active.Get() && j.vm.Status.IsOff()), schema.Bool{}
	if !j.firstBoot {
		former, err := formerDisk(ctx, j.engine, &j.Change, j.id, entry)
		if err != nil {
			return "", err
		} else if former != nil {
			settings = j.asBefore(entry, former.ID, settings)
			return former.ID, attachment.Converge(ctx, j.Attachments, j.vm, former.ID, &settings)
		}
	}
	return j.makeDisk(ctx, entry.asNew(), settings)
}

// asBefore returns settings with what the entry leaves open as it was, if its disk was detached by hand.
func (j diskEditor) asBefore(entry Attachment, id string, settings attachment.Settings) attachment.Settings {
	strayed := j.Prior.memo.Strayed[entry.key()]
	if strayed.ID != id || strayed.Interface == "" {
		return settings
	}
	before := entry.Over(*strayed.settings())
	isBootTaken := slices.ContainsFunc(j.vm.Attachments.All(), func(a storage.Attachment) bool { return client.Value(a.Bootable) })
	before.Active, before.Bootable = settings.Active, schema.Known(before.Bootable.Get() && !isBootTaken)
	return before
}

func (j diskEditor) makeDisk(ctx context.Context, entry Attachment, settings attachment.Settings) (string, error) {
	domainID := entry.StorageDomainID.Or(j.present().homeDomain().Get())
	if !entry.Size.IsKnown() || domainID == "" {
		return "", errors.New("the VM has no disk of that alias, and a new one needs size and storage_domain_id")
	}
	request := settings.ToEngine()
	request.Disk = new(disk.ToEngine(disk.Model{
		Alias: entry.Alias, Description: schema.Known(disk.OwnerMark(j.id)), Size: entry.Size, Format: entry.Format,
		Sparse: entry.Sparse, Backup: entry.Backup, ProfileID: entry.ProfileID, QuotaID: j.goal.QuotaID,
	}))
	request.Disk.Domains = storage.OnDomain(domainID)
	id, err := j.Attachments.Make(ctx, j.id, request)
	if err != nil {
		return "", err
	}
	_, err = j.Disks.Await(ctx, id)
	return id, j.Created(ctx, err)
}

// checkRetirable comes before the first write, so that no disk is unplugged for a removal that is then refused.
func (j diskEditor) checkRetirable(ctx context.Context) error {
	for _, entry := range retiredEntries(&j.Change) {
		if err := j.isFree(ctx, j.Prior.diskOf(entry)); err != nil {
			return onEntry("nothing was changed, for the sake of", entry, err)
		}
	}
	return nil
}

// isFree refuses a disk that a snapshot or another VM has too, from which the engine would delete it without a word.
func (j diskEditor) isFree(ctx context.Context, id string) error {
	stored, err := j.Disks.WithVMs(ctx, id)
	if err != nil {
		return client.UnlessGone(err)
	}
	for _, vm := range stored.VMs.All() {
		if vm.ID != j.id {
			return errors.New("it is attached to VM " + vm.ID + ". Detach it there first")
		}
	}
	return checkDetachable(ctx, j.engine, j.id, []string{id}, func(string) bool { return false })
}

// retire disposes of the unplugged disks of the keys that are gone. It comes last, since no rollback could undo it.
func (j diskEditor) retire(ctx context.Context) error {
	for _, entry := range retiredEntries(&j.Change) {
		doing, dispose := "recycling", j.recycleDisk
		if entry.OnRemoval.Get() == deleteOnRemoval {
			doing, dispose = "deleting", j.deleteDisk
		}
		if id := j.Prior.diskOf(entry); j.vm.Attachment(id) != nil {
			if err := client.UnlessGone(dispose(ctx, id, entry.key())); err != nil {
				return onEntry(doing, entry, err)
			}
		}
		j.State.DiskMap, j.State.Disks = j.State.DiskMap.Without(entry.key()), j.State.Disks.Without(entry.key())
	}
	return nil
}

// recycleDisk renames before it detaches, so that the disk is never both out of the state and out of the bin.
func (j diskEditor) recycleDisk(ctx context.Context, id, key string) error {
	recycled := disk.Model{Alias: schema.Known(recycle.Admit(j.Run, id, binName(j.id, key))), Description: schema.Known("")}
	if err := disk.Converge(ctx, j.Disks, id, recycled, func(...schema.Field) {}); err != nil {
		return err
	}
	return j.Attachments.Detach(ctx, j.id, id)
}

func (j diskEditor) deleteDisk(ctx context.Context, id, _ string) error {
	isFree := func(ctx context.Context) error { return j.isFree(ctx, id) }
	if err := isFree(ctx); err != nil {
		return err
	}
	return j.Disks.Delete(ctx, id, isFree)
}
