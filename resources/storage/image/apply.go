package image

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/client/storage/imagefile"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// sector is a size that suits every storage domain.
const sector = 4096

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	domain, err := e.StorageDomains.Get(ctx, a.Planned.StorageDomainID.Get())
	if err != nil {
		return lifecycle.Blame(attr.StorageDomainID, lifecycle.While("reading its storage domain", err))
	}
	file, err := open(ctx, e, a.Planned)
	if err != nil {
		return err
	}
	defer file.Close()
	target := diskFor(file, domain)
	link(mapping.ToEngine, &a.Planned, target)
	if err = a.Made(target.ID, e.Disks.Create(ctx, target)); !a.State.ID.IsKnown() {
		return err
	}
	upload := e.Uploads.New(target.ID)
	if err == nil {
		a.Done(declared.Changing(schema.InPlace))
		err = fill(ctx, e, a, upload, file)
	}
	if err == nil {
		return nil
	}
	if leftover := upload.Discard(ctx); leftover != nil {
		return fmt.Errorf("%w. Its disk could not be removed (%s), so the next apply replaces it", err, leftover.Error())
	}
	a.Forget()
	return err
}

// open fetches the source, and verifies a download. The plan has just verified a file.
func open(ctx context.Context, e engine, m model) (*imagefile.File, error) {
	if m.SourceFile.IsKnown() {
		file, err := imagefile.Open(m.SourceFile.Get())
		return file, lifecycle.Blame(attr.SourceFile, lifecycle.While("reading source_file", err))
	}
	file, err := m.address().Download(ctx, e.Downloads())
	if err == nil {
		if err = verify(file, m.SHA256); err != nil {
			file.Close()
		}
	}
	return file, lifecycle.While("fetching source_url "+m.address().String(), err)
}

func diskFor(file *imagefile.File, domain *site.StorageDomain) *storage.Disk {
	d := &storage.Disk{
		ID: uuid.NewString(), Domains: storage.OnDomain(domain.ID), Size: new((file.VirtualSize + sector - 1) / sector * sector),
		Format: new(disk.Raw), Sparse: new(!domain.IsBlock()), ContentType: new(data),
	}
	switch file.Format {
	case imagefile.QCOW2:
		// Block storage does not grow a volume during an upload.
		d.Format, d.Sparse, d.InitialSize = new(disk.COW), new(true), file.Size
	case imagefile.ISO:
		d.ContentType = new(iso)
	default:
	}
	return d
}

func fill(ctx context.Context, e engine, a *lifecycle.Apply[model], upload *storage.Upload, file *imagefile.File) error {
	if _, err := e.Disks.Await(ctx, a.State.ID.Get()); err != nil {
		return e.Abandoned(ctx, err)
	}
	stream := file.Stream(ctx)
	if err := upload.Send(ctx, stream, file.Size); err != nil {
		return lifecycle.While("uploading it", err)
	}
	sent := stream.SHA256()
	if a.Planned.SHA256.Or(sent) != sent {
		return lifecycle.Blame(attr.SourceFile, errors.New("source_file changed during the upload. Apply again once it is complete"))
	}
	a.Planned.SHA256 = schema.Known(sent)
	a.Done(attr.SHA256)
	return nil
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := recordSource(ctx, e, a); err != nil {
		return err
	}
	a.Done(attr.SourceFile, attr.SourceURL, attr.SHA256)
	if !a.Changed(attr.Alias, attr.Description, attr.StorageDomainID, attr.QuotaID) {
		return nil
	}
	delta := a.Delta()
	want := disk.Model{Alias: delta.Alias, Description: delta.Description, StorageDomainID: delta.StorageDomainID, QuotaID: delta.QuotaID}
	return disk.Change(ctx, e.Disks, a.Prior.ID.Get(), want, func(...schema.Field) {})
}

// recordSource learns the checksum of an imported image, and checks that a new URL serves what was uploaded.
// With sha256 set, new credentials or a new query need no download.
func recordSource(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	newURL := a.Planned.SourceURL.IsKnown() && a.Changed(attr.SourceURL) &&
		(a.Config.SHA256.IsNull() || a.Planned.address().String() != a.Prior.address().String())
	if !newURL && !a.Planned.SHA256.IsUnknown() {
		return nil
	}
	source := declared.Pick(a.Planned, attr.SourceFile, attr.SourceURL)
	source.SHA256 = a.Config.SHA256
	file, err := open(ctx, e, source)
	if err != nil {
		return err
	}
	defer file.Close()
	if source.SHA256.IsKnown() {
		return nil
	}
	sum, err := file.SHA256()
	if err == nil && a.Planned.SHA256.Or(sum) != sum {
		return fmt.Errorf("the new source_url %s serves other content than was uploaded, so nothing was changed. "+
			"To replace the image with it, set sha256 = %q", source.address(), sum)
	}
	a.Planned.SHA256 = schema.Known(sum)
	return err
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	if a.HalfMade {
		if err := e.Uploads.Cancel(ctx, id); err != nil {
			return lifecycle.While("cancelling its upload", err)
		}
	}
	if _, err := disk.Unattached(ctx, e.Disks, id); err != nil {
		return client.UnlessGone(err)
	}
	if err := freeFromBin(ctx, e, a.Prior); err != nil {
		return err
	}
	return disk.Delete(ctx, e.Disks, id)
}
