package client

import (
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"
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
	XMLName         xml.Name   `xml:"disk"`
	ID              string     `xml:"id,attr,omitempty"`
	Alias           *string    `xml:"alias"`
	Description     *string    `xml:"description"`
	Size            *int64     `xml:"provisioned_size"`
	Format          *string    `xml:"format"`
	Sparse          *bool      `xml:"sparse"`
	Backup          *string    `xml:"backup"`
	Shareable       *bool      `xml:"shareable"`
	WipeAfterDelete *bool      `xml:"wipe_after_delete"`
	ContentType     *string    `xml:"content_type"`
	Profile         *Ref       `xml:"disk_profile"`
	Quota           *Ref       `xml:"quota"`
	Domains         *Domains   `xml:"storage_domains"`
	Status          DiskStatus `xml:"status,omitempty"`
	// InitialSize is what block storage allocates for a new sparse disk. It is never read back.
	InitialSize int64 `xml:"initial_size,omitempty"`
	// VMs is read only by DiskWithVMs.
	VMs *Collection[Ref] `xml:"vms"`
}

// Domains are where a disk is stored. Only a template's disk can have several.
type Domains struct {
	Items []Ref `xml:"storage_domain"`
}

// OnDomain returns the Domains of a disk on one storage domain.
func OnDomain(id string) *Domains { return &Domains{[]Ref{{id}}} }

// DomainID returns the disk's storage domain, or "" for a direct LUN.
func (d *Disk) DomainID() string {
	for _, domain := range Value(d.Domains).Items {
		return domain.ID
	}
	return ""
}

// IsOn reports whether the disk is stored on a domain.
func (d *Disk) IsOn(domainID string) bool {
	return slices.Contains(Value(d.Domains).Items, Ref{domainID})
}

// Disk reads a disk.
func (c *Client) Disk(ctx context.Context, id string) (*Disk, error) {
	return get[Disk](ctx, c, path("disks", id), nil)
}

// DiskWithVMs reads a disk and which VMs it is attached to.
func (c *Client) DiskWithVMs(ctx context.Context, id string) (*Disk, error) {
	disk, err := get[Disk](ctx, c, path("disks", id), url.Values{"all_content": {"true"}})
	if err != nil || disk.VMs != nil {
		return disk, err
	}
	// To other users the engine shows every disk as unattached, so they look through the VMs that they can see.
	if admin, err := c.IsAdministrator(ctx); admin || err != nil {
		return disk, err
	}
	vms, err := list[VM](ctx, c, "/vms", url.Values{"follow": {"disk_attachments"}})
	disk.VMs = &Collection[Ref]{}
	for _, vm := range vms {
		if vm.Attachment(id) != nil {
			disk.VMs.Items = append(disk.VMs.Items, Ref{vm.ID})
		}
	}
	return disk, err
}

// Disks lists every disk, the engine's own included.
func (c *Client) Disks(ctx context.Context) ([]Disk, error) { return list[Disk](ctx, c, "/disks", nil) }

// DisksNamed lists the disks with exactly this alias.
func (c *Client) DisksNamed(ctx context.Context, alias string) ([]Disk, error) {
	return searchExact(ctx, c, "/disks", "alias", alias, func(disk Disk) *string { return disk.Alias })
}

// DisksContaining lists at least the disks whose aliases held word a few seconds ago.
func (c *Client) DisksContaining(ctx context.Context, word string) ([]Disk, error) {
	return cached(ctx, c, "disks containing "+word, func() ([]Disk, error) { return searchWord[Disk](ctx, c, "/disks", "alias", word) })
}

// CreateDisk asks for a disk with the id that disk holds. See AwaitDisk.
func (c *Client) CreateDisk(ctx context.Context, disk *Disk) error {
	_, err := create(ctx, c, "/disks", nil, disk, func(ctx context.Context) (*Disk, error) { return c.Disk(ctx, disk.ID) })
	return err
}

// AwaitDisk waits until a disk is not locked. A disk whose creation failed gives ErrNotFound.
func (c *Client) AwaitDisk(ctx context.Context, id string) (disk *Disk, err error) {
	err = poll(ctx, "disk "+id+" to be unlocked", func() (bool, error) {
		if disk, err = c.poller.disks.get(ctx, id); err == nil && disk.Status == DiskIllegal {
			err = ErrDiskIllegal
		}
		return err == nil && disk.Status != DiskLocked, err
	})
	return disk, err
}

// UpdateDisk changes a disk. It cannot change the format, the allocation or the storage domain.
func (c *Client) UpdateDisk(ctx context.Context, id string, change Disk) error {
	ctx = Correlate(ctx)
	unsized := change
	unsized.Size = nil // the host may round it up
	landed := func(disk *Disk) bool { return shows(disk, &unsized) && Value(disk.Size) >= Value(change.Size) }
	if _, err := c.send(ctx, call{http.MethodPut, path("disks", id), nil, &change, c.diskShows(id, landed)}); err != nil {
		return err
	}
	return c.confirm(ctx, c.diskShows(id, landed))
}

// MoveDisk moves a disk to another storage domain, live if a running VM uses it.
func (c *Client) MoveDisk(ctx context.Context, id, domainID string) error {
	ctx = Correlate(ctx)
	landed := func(disk *Disk) bool { return disk.IsOn(domainID) }
	if err := c.act(ctx, path("disks", id, "move"), action{StorageDomain: &Ref{domainID}}, c.diskShows(id, landed)); err != nil {
		return err
	}
	// A live move unlocks the disk between its stages, and cleans up after the disk has arrived.
	if err := c.awaitJobs(ctx, "the disk to move"); err != nil {
		return err
	}
	return c.confirm(ctx, c.diskShows(id, landed))
}

func (c *Client) diskShows(id string, landed func(*Disk) bool) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		disk, err := c.AwaitDisk(ctx, id)
		return err == nil && landed(disk), err
	}
}

// DeleteDisk deletes a disk, even one that a stopped VM has attached.
func (c *Client) DeleteDisk(ctx context.Context, id string) error {
	ctx = Correlate(ctx)
	if err := c.remove(ctx, path("disks", id), nil); err != nil {
		return err
	}
	return c.AwaitDiskGone(ctx, id)
}

// AwaitDiskGone waits for the end of a disk's deletion.
func (c *Client) AwaitDiskGone(ctx context.Context, id string) error {
	lastLocked := time.Now()
	return poll(ctx, "disk "+id+" to be deleted", func() (bool, error) {
		disk, err := c.poller.disks.get(ctx, id)
		if there, err := exists(err); !there {
			return err == nil, err
		}
		switch {
		case disk.Status == DiskLocked:
			lastLocked = time.Now()
		case time.Since(lastLocked) > settleWindow: // it can be illegal for a moment on its way out
			return false, c.Explain(ctx, ErrNoEffect)
		}
		return false, nil
	})
}
