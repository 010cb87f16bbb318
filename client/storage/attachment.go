package storage

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/url"

	ovirtclient "github.com/ovirt/go-ovirt-client/v3"

	"terraform-provider-zvirt/client"
)

// Attachment joins a disk to a VM or a template. Its id is the disk's.
type Attachment struct {
	XMLName   xml.Name `xml:"disk_attachment"`
	ID        string   `xml:"id,attr,omitempty"`
	Interface *string  `xml:"interface"`
	Active    *bool    `xml:"active"`
	Bootable  *bool    `xml:"bootable"`
	ReadOnly  *bool    `xml:"read_only"`
	Discard   *bool    `xml:"pass_discard"`
	Reserves  *bool    `xml:"uses_scsi_reservation"`
	Disk      *Disk    `xml:"disk"`
}

// Alias returns the disk's alias, or "" if the disk was not read.
func (a Attachment) Alias() string { return client.Value(client.Value(a.Disk).Alias) }

// DiskInterfaces lists the buses that a disk can be attached to.
func DiskInterfaces() []string { return ovirtclient.DiskInterfaceValues().Strings() }

// IsHotPluggable reports whether a disk on this bus can join or leave a running VM.
func IsHotPluggable(bus string) bool { return bus == "virtio" || bus == "virtio_scsi" }

// Attachments is the part of the client for the attachments of disks to VMs.
type Attachments struct{ *client.Client }

// KeepsCache implements client.Workload.
func (Attachments) KeepsCache() {}

// List lists a VM's attachments without their disks, for a tenth of the cost of reading the VM. A missing VM has none.
func (c Attachments) List(ctx context.Context, vmID string) ([]Attachment, error) {
	return client.List[Attachment](ctx, c, client.Path("vms", vmID, "diskattachments"), nil)
}

// Get reads a disk's attachment to a VM.
func (c Attachments) Get(ctx context.Context, vmID, diskID string) (*Attachment, error) {
	// The list, unlike the single attachment, answers in one way for a missing VM and a missing disk.
	attachments, err := c.List(ctx, vmID)
	return client.First(attachments, err, func(a Attachment) bool { return a.ID == diskID })
}

// WithDisks lists the attachments at path, a VM's or a template's.
// It leaves a disk that this user cannot see with its id alone.
func (c Attachments) WithDisks(ctx context.Context, path string) (*client.Collection[Attachment], error) {
	attachments, err := client.List[Attachment](ctx, c, path, nil)
	if err != nil {
		return nil, err
	}
	for i, attachment := range attachments {
		disk, err := Disks(c).Get(ctx, attachment.ID)
		if client.UnlessGone(err) != nil {
			return nil, err
		}
		attachments[i].Disk = cmp.Or(disk, attachment.Disk)
	}
	return &client.Collection[Attachment]{Items: attachments}, nil
}

// Attach attaches an existing disk. The attachment needs its Interface, and is inactive unless Active says otherwise.
func (c Attachments) Attach(ctx context.Context, vmID, diskID string, attachment Attachment) error {
	attachment.Disk = &Disk{ID: diskID}
	find := func(ctx context.Context) (*Attachment, error) { return c.Get(ctx, vmID, diskID) }
	if _, err := client.Create(ctx, c, client.Path("vms", vmID, "diskattachments"), nil, &attachment, find); err != nil {
		return err
	}
	return c.confirm(ctx, vmID, diskID, attachment)
}

// Make asks for a new disk on a VM, and returns its id. See Disks.Await. The engine chooses the id here,
// so after a lost reply the disk is known by its alias and its description.
func (c Attachments) Make(ctx context.Context, vmID string, attachment Attachment) (string, error) {
	attachments := client.Path("vms", vmID, "diskattachments")
	made, err := client.Create(ctx, c, attachments, nil, &attachment, func(ctx context.Context) (*Attachment, error) {
		all, err := c.WithDisks(ctx, attachments)
		return client.First(all.All(), err, func(found Attachment) bool {
			return client.Shows(&found, &Attachment{Disk: &Disk{Alias: attachment.Disk.Alias, Description: attachment.Disk.Description}})
		})
	})
	return client.Value(made).ID, err
}

// Update plugs, unplugs or changes an attachment. An active one changes only while its VM is down.
func (c Attachments) Update(ctx context.Context, vmID, diskID string, change Attachment) error {
	if err := client.Update(ctx, c, client.Path("vms", vmID, "diskattachments", diskID), nil, &change); err != nil {
		return err
	}
	if _, err := Disks(c).Await(ctx, diskID); err != nil {
		return err
	}
	return c.confirm(ctx, vmID, diskID, change)
}

// confirm reads back, since a failed hot plug shows only as an event, and a direct LUN has no status.
func (c Attachments) confirm(ctx context.Context, vmID, diskID string, want Attachment) error {
	return c.Confirm(ctx, func(ctx context.Context) (bool, error) {
		have, err := c.Get(ctx, vmID, diskID)
		return err == nil && client.Shows(have, &want), err
	})
}

// Detach takes a disk from a VM and keeps it. One that is not attached is no error.
func (c Attachments) Detach(ctx context.Context, vmID, diskID string) error {
	stillThere := func(ctx context.Context) (bool, error) {
		_, err := c.Get(ctx, vmID, diskID)
		return client.Exists(err)
	}
	err := client.Delete(ctx, c, client.Path("vms", vmID, "diskattachments", diskID), url.Values{"detach_only": {"true"}},
		func(ctx context.Context) (bool, error) {
			there, err := stillThere(ctx)
			return !there, err
		})
	switch there, readErr := stillThere(ctx); {
	case readErr == nil && !there:
		return nil
	case err != nil:
		return err
	case readErr != nil:
		return readErr
	default:
		return c.Explain(ctx, client.ErrNoEffect)
	}
}
