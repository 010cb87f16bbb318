// Package storage speaks to the engine about disks, their attachments and profiles, and the upload of images.
package storage

import (
	"context"
	"encoding/xml"
	"errors"
	"net/url"
	"slices"

	"terraform-provider-zvirt/client"
)

// DiskStatus is whether a disk can be used. A direct LUN has none.
type DiskStatus string

// The statuses of a disk that cannot be used.
const (
	DiskLocked  DiskStatus = "locked"
	DiskIllegal DiskStatus = "illegal"
)

// ErrDiskIllegal means that the engine has marked a disk as broken.
var ErrDiskIllegal = errors.New("the engine has marked the disk illegal")

// Disk is a virtual disk.
type Disk struct {
	XMLName         xml.Name    `xml:"disk"`
	ID              string      `xml:"id,attr,omitempty"`
	Alias           *string     `xml:"alias"`
	Description     *string     `xml:"description"`
	Size            *int64      `xml:"provisioned_size"`
	Format          *string     `xml:"format"`
	Sparse          *bool       `xml:"sparse"`
	Backup          *string     `xml:"backup"`
	Shareable       *bool       `xml:"shareable"`
	WipeAfterDelete *bool       `xml:"wipe_after_delete"`
	ContentType     *string     `xml:"content_type"`
	Profile         *client.Ref `xml:"disk_profile"`
	Quota           *client.Ref `xml:"quota"`
	Domains         *Domains    `xml:"storage_domains"`
	StorageType     string      `xml:"storage_type,omitempty"`
	Status          DiskStatus  `xml:"status,omitempty"`
	// ImageID names the newest layer of the disk or, in a snapshot, the layer that the snapshot holds.
	ImageID string `xml:"image_id,omitempty"`
	// InitialSize is what block storage allocates for a new sparse disk. It is never read back.
	InitialSize int64 `xml:"initial_size,omitempty"`
	// Only a direct LUN has these.
	LUN  *LUNStorage `xml:"lun_storage"`
	SGIO *string     `xml:"sgio"`
	// VMs is read only by Disks.WithVMs.
	VMs *client.Collection[client.Ref] `xml:"vms"`
}

// Domains are where a disk is stored. Only a template's disk can have several.
type Domains struct {
	Items []client.Ref `xml:"storage_domain"`
}

// OnDomain returns the Domains of a disk on one storage domain.
func OnDomain(id string) *Domains { return &Domains{[]client.Ref{{ID: id}}} }

// DomainID returns the disk's storage domain, or "" for a direct LUN.
func (d *Disk) DomainID() string {
	for _, domain := range client.Value(d.Domains).Items {
		return domain.ID
	}
	return ""
}

// IsLUN reports whether the disk is a direct LUN, rather than an image on a storage domain.
func (d *Disk) IsLUN() bool { return d.StorageType == "lun" }

// IsOn reports whether the disk is stored on a domain.
func (d *Disk) IsOn(domainID string) bool {
	return slices.Contains(client.Value(d.Domains).Items, client.Ref{ID: domainID})
}

// Disks is the part of the client for disks.
type Disks struct{ *client.Client }

// KeepsCache implements client.Workload.
func (Disks) KeepsCache() {}

// Lock takes the turn to work on a disk.
func (c Disks) Lock(ctx context.Context, id string) (unlock func(), err error) {
	return client.Lock[Disk](ctx, c, id)
}

// Get reads a disk.
func (c Disks) Get(ctx context.Context, id string) (*Disk, error) {
	return client.Get[Disk](ctx, c, client.Path("disks", id), nil)
}

// diskPage is large, since a search costs the engine much and each disk in it little.
const diskPage = 1000

// Refresh is Get for a plan's refresh, which may be served from a recent search. alias is what the disk was last called.
func (c Disks) Refresh(ctx context.Context, id, alias string) (*Disk, error) {
	pages := client.Pages[Disk]{
		Key: "disks", Field: "alias", Size: diskPage, ID: func(disk Disk) string { return disk.ID },
		List: func(ctx context.Context, search url.Values) ([]Disk, error) {
			return client.List[Disk](ctx, c, "/disks", search)
		},
	}
	if disk := client.ReadAhead(ctx, c, pages, id, alias); disk != nil {
		return disk, nil
	}
	return c.Get(ctx, id)
}

// WithVMs reads a disk and which VMs it is attached to.
func (c Disks) WithVMs(ctx context.Context, id string) (*Disk, error) {
	disk, err := client.Get[Disk](ctx, c, client.Path("disks", id), url.Values{"all_content": {"true"}})
	if err != nil || disk.VMs != nil {
		return disk, err
	}
	// To other users the engine shows every disk as unattached, so they look through the VMs that they can see.
	if admin, err := c.IsAdministrator(ctx); admin || err != nil {
		return disk, err
	}
	vms, err := client.List[struct {
		ID    string       `xml:"id,attr"`
		Disks []client.Ref `xml:"disk_attachments>disk_attachment"`
	}](ctx, c, "/vms", url.Values{"follow": {"disk_attachments"}})
	disk.VMs = &client.Collection[client.Ref]{}
	for _, vm := range vms {
		if slices.Contains(vm.Disks, client.Ref{ID: id}) {
			disk.VMs.Items = append(disk.VMs.Items, client.Ref{ID: vm.ID})
		}
	}
	return disk, err
}

// List lists every disk, the engine's own included.
func (c Disks) List(ctx context.Context) ([]Disk, error) {
	return client.List[Disk](ctx, c, "/disks", nil)
}

// Named lists the disks with exactly this alias.
func (c Disks) Named(ctx context.Context, alias string) ([]Disk, error) {
	return client.SearchExact(ctx, c, "/disks", "alias", alias, func(disk Disk) *string { return disk.Alias })
}

// LatelyNamed is Named as of a few seconds ago. Each search makes the engine load all disks, so many callers share one list.
func (c Disks) LatelyNamed(ctx context.Context, alias string) ([]Disk, error) {
	if !c.IsFrequent("disks by alias") {
		return c.Named(ctx, alias)
	}
	byAlias, err := client.Cached(ctx, c, "disks by alias", func() (map[string][]Disk, error) {
		disks, err := c.List(ctx)
		byAlias := map[string][]Disk{}
		for _, disk := range disks {
			byAlias[client.Value(disk.Alias)] = append(byAlias[client.Value(disk.Alias)], disk)
		}
		return byAlias, err
	})
	return slices.Clone(byAlias[alias]), err
}

// Containing lists at least the disks whose aliases held word a few seconds ago.
func (c Disks) Containing(ctx context.Context, word string) ([]Disk, error) {
	return client.Cached(ctx, c, "disks containing "+word, func() ([]Disk, error) {
		return client.SearchWord[Disk](ctx, c, "/disks", "alias", word)
	})
}

// Create asks for a disk with the id that disk holds. See Await.
func (c Disks) Create(ctx context.Context, disk *Disk) error {
	_, err := client.Create(ctx, c, "/disks", nil, disk, func(ctx context.Context) (*Disk, error) { return c.Get(ctx, disk.ID) })
	return err
}

func (c Disks) polled(ctx context.Context, id string) (*Disk, error) {
	return client.Batched(ctx, c, "disks", id, func(disk Disk) string { return disk.ID })
}

// Await waits until a disk is not locked. A disk whose creation failed gives ErrNotFound.
func (c Disks) Await(ctx context.Context, id string) (disk *Disk, err error) {
	err = c.PollAlike(ctx, "unlocking", "disk "+id+" to be unlocked", func() (bool, error) {
		if disk, err = c.polled(ctx, id); err == nil && disk.Status == DiskIllegal {
			err = ErrDiskIllegal
		}
		return err == nil && disk.Status != DiskLocked, err
	})
	return disk, err
}

// Update changes a disk. It cannot change the format, the allocation or the storage domain.
func (c Disks) Update(ctx context.Context, id string, change Disk) error {
	if change.Alias != nil {
		defer c.ForgetCache() // it has searches by alias
	}
	ctx = client.Correlate(ctx)
	unsized := change
	unsized.Size = nil // the host may round it up
	landed := func(disk *Disk) bool {
		return client.Shows(disk, &unsized) && client.Value(disk.Size) >= client.Value(change.Size)
	}
	if err := client.Put(ctx, c, client.Path("disks", id), nil, &change, c.shows(id, landed)); err != nil {
		return err
	}
	return c.Confirm(ctx, c.shows(id, landed))
}

// Move moves a disk to another storage domain, live if a running VM uses it.
func (c Disks) Move(ctx context.Context, id, domainID string) error {
	ctx = client.Correlate(ctx)
	landed := func(disk *Disk) bool { return disk.IsOn(domainID) }
	request := client.Action{StorageDomain: &client.Ref{ID: domainID}}
	if err := client.Act(ctx, c, client.Path("disks", id, "move"), request, c.shows(id, landed)); err != nil {
		return err
	}
	// A live move unlocks the disk between its stages, and cleans up after the disk has arrived.
	if err := c.AwaitJobs(ctx, "the disk to move"); err != nil {
		return err
	}
	return c.Confirm(ctx, c.shows(id, landed))
}

func (c Disks) shows(id string, landed func(*Disk) bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		disk, err := c.Await(ctx, id)
		return err == nil && landed(disk), err
	}
}

// Delete deletes a disk, even one that a stopped VM has attached.
func (c Disks) Delete(ctx context.Context, id string, holds client.Precondition) error {
	ctx = client.Correlate(ctx)
	if err := client.Remove(ctx, client.Provided(c, holds), client.Path("disks", id)); err != nil {
		return err
	}
	return c.AwaitGone(ctx, id)
}

// AwaitGone waits for the end of a disk's deletion.
func (c Disks) AwaitGone(ctx context.Context, id string) error {
	lastLocked := c.Now()
	return c.PollAlike(ctx, "deleting", "disk "+id+" to be deleted", func() (bool, error) {
		disk, err := c.polled(ctx, id)
		if there, err := client.Exists(err); !there {
			return err == nil, err
		}
		switch {
		case disk.Status == DiskLocked:
			lastLocked = c.Now()
		case c.Since(lastLocked) > client.SettleWindow: // it can be illegal for a moment on its way out
			return false, c.Explain(ctx, client.ErrNoEffect)
		}
		return false, nil
	})
}
