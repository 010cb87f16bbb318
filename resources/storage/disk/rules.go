package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	storagedomain "terraform-provider-zvirt/resources/site/domain"
	"terraform-provider-zvirt/schema"
)

const (
	// coarsestRounding is the extent of block storage, up to which a host may round a size.
	coarsestRounding = 128 * format.MiB
	maxBlockSize     = 8192 << 30
)

// ObservedSize returns asked if actual is only that, rounded up by the host, and actual otherwise.
func ObservedSize(asked schema.Int, actual *int64) schema.Int {
	for _, unit := range []int64{512, 4096, format.MiB, coarsestRounding} {
		if asked.IsKnown() && (asked.Get()+unit-1)/unit*unit == client.Value(actual) {
			return asked
		}
	}
	return schema.FromPtr(actual)
}

// GrownSize returns the size of a disk that has grown to asked, which is unknown if a host may round that up.
func GrownSize(asked schema.Int) schema.Int {
	if asked.Get()%coarsestRounding != 0 {
		return schema.Unknown[int64]()
	}
	return asked
}

// RefuseShrinking reports a wanted size that is below the disk's own.
func RefuseShrinking(d *schema.Diagnostics, path schema.Path, name string, wanted schema.Int, actual int64) {
	if wanted.IsKnown() && ObservedSize(wanted, &actual).Get() > wanted.Get() {
		d.Errorf(path, "A disk cannot shrink", "Disk %q has %s, and %s asks for %s. Set it to at least the present size.",
			name, format.Bytes(actual), path, format.Bytes(wanted.Get()))
	}
}

// HasOutgrown reports, and warns, that a disk is larger than wanted only because it was grown outside Terraform, from former.
func HasOutgrown(d *schema.Diagnostics, path schema.Path, name string, wanted, actual, former schema.Int) bool {
	if !wanted.IsKnown() || !former.IsKnown() || wanted.Get() < former.Get() || ObservedSize(wanted, actual.Ptr()).Get() <= wanted.Get() {
		return false
	}
	d.Warnf(path, "Disk grown outside Terraform", "Disk %q has %s, and %s asks for %s. A disk cannot shrink, so it is left alone. "+
		"Write the present size into the manifest.", name, format.Bytes(actual.Get()), path, format.Bytes(wanted.Get()))
	return true
}

// CheckMove reports a move to a storage domain of another data center, which the engine refuses without a reason.
func CheckMove(ctx context.Context, domains site.StorageDomains, d *schema.Diagnostics, path schema.Path, fromID, toID string) error {
	from, err := domains.Get(ctx, fromID)
	if err != nil {
		return client.UnlessGone(err)
	}
	to, err := domains.Get(ctx, toID)
	if err == nil && len(from.DataCenters) > 0 && len(to.DataCenters) > 0 && !slices.Equal(from.DataCenters, to.DataCenters) {
		d.Errorf(path, "Unsuitable storage domain", "Storage domain %q is in another data center than %q. "+
			"A disk moves only within its own.", to.Name, from.Name)
	}
	return client.UnlessGone(err)
}

// Layout is the settings of a disk that restrict each other. Unknown ones restrict nothing.
type Layout struct {
	Format, Backup    schema.String
	Sparse, Shareable schema.Bool
	Size              schema.Int
}

// LayoutOf returns the layout that a disk has.
func LayoutOf(disk *storage.Disk) Layout { return fromEngine(disk).layout() }

func (m Model) layout() Layout { return Layout{m.Format, m.Backup, m.Sparse, m.Shareable, m.Size} }

// Validate reports the combinations that no storage domain takes, for the disk at path.
func (l Layout) Validate(d *schema.Diagnostics, path schema.Path) {
	const summary = "Impossible disk settings"
	switch format := l.Format.Get(); {
	case format == Raw && l.Backup.Get() == Incremental:
		d.Errorf(path.At(attr.Backup), summary,
			`%s = "incremental" needs a disk whose format is "cow", and this one is "raw".`, path.At(attr.Backup))
	case format == COW && l.Shareable.Get():
		d.Errorf(path.At(attr.Shareable), summary, `shareable = true needs format = "raw".`)
	case format == COW && !l.Sparse.Or(true) && !l.Backup.IsUnknown() && l.Backup.Get() != Incremental:
		d.Errorf(path.At(attr.Sparse), summary, `A preallocated "cow" disk needs backup = "incremental". `+
			`Set that, or sparse = true, or format = "raw".`)
	}
}

// CheckDomain reports what keeps the disk at path from being stored on a domain.
func (l Layout) CheckDomain(
	ctx context.Context, domains site.StorageDomains, d *schema.Diagnostics, path schema.Path, domainID string,
) error {
	const summary = storagedomain.Unsuitable
	blamed := path.At(attr.StorageDomainID)
	domain, err := storagedomain.ForDisks(ctx, domains, d, blamed, domainID)
	switch {
	case domain == nil:
		return err
	case domain.IsBlock() && l.Format.Get() == Raw && l.Sparse.Get():
		d.Errorf(blamed, summary, `Storage domain %q is block storage, which cannot hold a sparse "raw" disk. `+
			`Choose a file domain, or a disk with sparse = false or format = "cow".`, domain.Name)
	case domain.IsBlock() && l.Size.Get() > maxBlockSize:
		d.Errorf(blamed, summary, "Storage domain %q is block storage, where size can be at most 8192 GiB.", domain.Name)
	case domain.StorageType == "glusterfs" && l.Shareable.Get():
		d.Errorf(blamed, summary, "Storage domain %q is on Gluster, which cannot hold a shareable disk.", domain.Name)
	}
	return nil
}
