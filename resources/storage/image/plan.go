package image

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"terraform-provider-zvirt/client/storage/imagefile"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

const probeLimit = 30 * time.Second

// No diagnostic points at source_url: the CLI would quote its line, credentials included.
func validate(config model, d *schema.Diagnostics) {
	if config.SourceFile.IsKnown() && config.SourceURL.IsKnown() {
		d.Errorf(attr.SourceFile, "Give either source_file or source_url", "An image has one source. Remove the other.")
	}
	if _, err := imagefile.ParseAddress(config.SourceURL.Get()); config.SourceURL.IsKnown() && err != nil {
		d.Errorf(nil, "Invalid value for source_url", "source_url %v.", err)
	}
}

// plan depends on the local file too, but never on a URL's content.
func plan(p *lifecycle.Plan[model]) {
	switch p.Operation {
	case lifecycle.Create:
		planUpload(p)
	case lifecycle.Update:
		if planContent(p); p.Operation == lifecycle.Update {
			refuseISOEdit(p)
		}
	default:
	}
}

// planUpload also runs for the second half of a replacement, before the first has destroyed anything.
func planUpload(p *lifecycle.Plan[model]) {
	if p.Config.SourceFile.IsNull() && p.Config.SourceURL.IsNull() {
		p.Errorf(attr.SourceFile, "Missing source", "A new image needs source_file or source_url.")
	}
	if !p.Config.SourceFile.IsKnown() {
		return
	}
	file, err := imagefile.Open(p.Config.SourceFile.Get())
	if err == nil {
		defer file.Close()
		err = verify(file, p.Config.SHA256)
	}
	if err != nil {
		refuseFile(p, err)
	}
}

func refuseFile(p *lifecycle.Plan[model], err error) {
	p.Errorf(attr.SourceFile, "Unusable image", "source_file %q cannot be uploaded: %v.", p.Config.SourceFile.Get(), err)
}

// planContent compares the source with what was uploaded.
func planContent(p *lifecycle.Plan[model]) {
	switch {
	case p.Prior.SHA256.IsNull():
		planFirstSource(p)
	case p.Config.SourceFile.IsUnknown() && p.Config.SHA256.IsNull():
		p.Planned.SHA256.SetUnknown()
		p.ReplaceFor(attr.SHA256)
	case p.Config.SourceFile.IsKnown():
		compareFile(p)
	case !p.Config.SourceURL.IsNull() && p.Config.SHA256.IsNull() && p.Changed(attr.SourceURL):
		p.Warnf(nil, "Other content needs sha256", "Without sha256, "+
			"the new source_url is taken for another address of image %q, and apply fails if it serves anything else. "+
			"To replace the image, set sha256 to the checksum of the new content.", p.Prior.Alias.Get())
	}
}

// planFirstSource is for a disk that was imported or moved here.
func planFirstSource(p *lifecycle.Plan[model]) {
	if p.Config.SourceFile.IsNull() && p.Config.SourceURL.IsNull() {
		return
	}
	if p.Config.SHA256.IsNull() {
		p.Planned.SHA256.SetUnknown()
	}
	p.Warnf(nil, "Image taken on trust", "The engine keeps no checksum of disk %s, so its content is taken to be that of the source. "+
		"Nothing is uploaded. If they may differ, replace it with -replace.", p.Prior.ID.Get())
}

// compareFile only warns of a source that the manifest has not changed, since an error would block destroy too.
func compareFile(p *lifecycle.Plan[model]) {
	sum, err := checksum(p.Config.SourceFile.Get())
	pinned := !p.Config.SHA256.IsNull()
	switch {
	case err == nil && sum == p.Prior.SHA256.Get(), pinned && errors.Is(err, fs.ErrNotExist):
		return
	case err == nil && !pinned:
		p.Planned.SHA256 = schema.Known(sum)
		p.ReplaceFor(attr.SHA256)
		return
	case err == nil:
		err = mismatch(sum, p.Prior.SHA256.Get())
	}
	if p.Changed(attr.SourceFile) {
		refuseFile(p, err)
	} else {
		p.Warnf(attr.SourceFile, "Image left as it is", "source_file %q is no longer the image that was uploaded: %v.",
			p.Config.SourceFile.Get(), err)
	}
}

func checksum(path string) (string, error) {
	file, err := imagefile.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return file.SHA256()
}

func verify(file *imagefile.File, wanted schema.String) error {
	if !wanted.IsKnown() {
		return nil
	}
	sum, err := file.SHA256()
	if err == nil && sum != wanted.Get() {
		return mismatch(sum, wanted.Get())
	}
	return err
}

func mismatch(got, wanted string) error {
	return fmt.Errorf("its checksum is %s, not %s. "+
		"If this is the content that you want, set sha256 to the former; otherwise fetch it again", got, wanted)
}

func refuseISOEdit(p *lifecycle.Plan[model]) {
	for _, edited := range p.Changes().Only(attr.Alias, attr.Description, attr.QuotaID) {
		if p.Prior.ContentType.Get() == iso {
			p.Errorf(edited, "An ISO cannot be edited", "The engine cannot change the %s of ISO image %q. "+
				"Put the old value back, or have the image uploaded again by marking it with the taint command.",
				edited.Name, p.Prior.Alias.Get())
		}
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Replace && p.Planned.SourceURL.IsKnown() {
		warnOfDeadURL(ctx, e, p)
	}
	if p.Operation == lifecycle.Destroy || !p.Changed(attr.StorageDomainID) || !p.Planned.StorageDomainID.IsKnown() {
		return nil
	}
	if err := (disk.Layout{}).CheckDomain(ctx, e.StorageDomains, p.Diagnostics, nil, p.Planned.StorageDomainID.Get()); err != nil {
		return err
	}
	if p.Operation != lifecycle.Create || !p.Planned.Alias.IsKnown() {
		return nil
	}
	return disk.WarnOfTwin(ctx, e.Disks, e.Templates, p.Diagnostics, p.Planned.Alias.Get(), p.Predecessor,
		"delete it, since its upload may not have ended")
}

// warnOfDeadURL is no error, since the same apply may publish the image.
func warnOfDeadURL(ctx context.Context, e engine, p *lifecycle.Plan[model]) {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	if err := p.Planned.address().Probe(ctx, e.Downloads()); err != nil {
		p.Warnf(nil, "The new image cannot be downloaded", "source_url %s: %v. "+
			"Unless it has create_before_destroy, image %s is deleted before the download is tried.",
			p.Planned.address(), err, p.Prior.ID.Get())
	}
}

// address returns source_url, which has been validated.
func (m model) address() imagefile.Address {
	address, _ := imagefile.ParseAddress(m.SourceURL.Get())
	return address
}
