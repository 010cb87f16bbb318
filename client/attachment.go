package client

import (
	"context"
	"encoding/xml"
	"net/http"
	"net/url"

	ovirtclient "github.com/ovirt/go-ovirt-client/v3"
)

// Attachment joins a disk to a VM or a template. Its id is the disk's.
type Attachment struct {
	XMLName   xml.Name `xml:"disk_attachment"`
	ID        string   `xml:"id,attr,omitempty"`
	Interface *string  `xml:"interface"`
	Active    *bool    `xml:"active"`
	Bootable  *bool    `xml:"bootable"`
	ReadOnly  *bool    `xml:"read_only"`
	Disk      *Disk    `xml:"disk"`
}

// Alias returns the disk's alias, or "" if the disk was not read.
func (a Attachment) Alias() string { return Value(Value(a.Disk).Alias) }

// DiskInterfaces lists the buses that a disk can be attached to.
func DiskInterfaces() []string { return ovirtclient.DiskInterfaceValues().Strings() }

// IsHotPluggable reports whether a disk on this bus can join or leave a running VM.
func IsHotPluggable(bus string) bool { return bus == "virtio" || bus == "virtio_scsi" }

// Attachment returns a disk's attachment to a VM that was read with its hardware, or nil.
func (vm *VM) Attachment(diskID string) *Attachment {
	attachment, _ := first(vm.Attachments.All(), nil, func(a Attachment) bool { return a.ID == diskID })
	return attachment
}

// Attachment reads a disk's attachment to a VM.
func (c *Client) Attachment(ctx context.Context, vmID, diskID string) (*Attachment, error) {
	// The list, unlike the single attachment, answers in one way for a missing VM and a missing disk.
	attachments, err := list[Attachment](ctx, c, path("vms", vmID, "diskattachments"), nil)
	return first(attachments, err, func(a Attachment) bool { return a.ID == diskID })
}

// attachmentsWithDisks leaves a disk that this user cannot see with its id alone.
func (c *Client) attachmentsWithDisks(ctx context.Context, path string) (*Collection[Attachment], error) {
	attachments, err := list[Attachment](ctx, c, path, nil)
	if err != nil {
		return nil, err
	}
	for i, attachment := range attachments {
		disk, err := c.Disk(ctx, attachment.ID)
		if visible, err := exists(err); err != nil {
			return nil, err
		} else if visible {
			attachments[i].Disk = disk
		}
	}
	return &Collection[Attachment]{attachments}, nil
}

// Attach attaches an existing disk. The attachment needs its Interface, and is inactive unless Active says otherwise.
func (c *Client) Attach(ctx context.Context, vmID, diskID string, attachment Attachment) error {
	attachment.Disk = &Disk{ID: diskID}
	find := func(ctx context.Context) (*Attachment, error) { return c.Attachment(ctx, vmID, diskID) }
	if _, err := create(ctx, c, path("vms", vmID, "diskattachments"), nil, &attachment, find); err != nil {
		return err
	}
	return c.confirmAttachment(ctx, vmID, diskID, attachment)
}

// UpdateAttachment plugs, unplugs or changes an attachment. An active one changes only while its VM is down.
func (c *Client) UpdateAttachment(ctx context.Context, vmID, diskID string, change Attachment) error {
	if err := update(ctx, c, path("vms", vmID, "diskattachments", diskID), nil, &change); err != nil {
		return err
	}
	if _, err := c.AwaitDisk(ctx, diskID); err != nil {
		return err
	}
	return c.confirmAttachment(ctx, vmID, diskID, change)
}

// confirmAttachment reads back, since a failed hot plug shows only as an event, and a direct LUN has no status.
func (c *Client) confirmAttachment(ctx context.Context, vmID, diskID string, want Attachment) error {
	return c.confirm(ctx, func(ctx context.Context) (bool, error) {
		have, err := c.Attachment(ctx, vmID, diskID)
		return err == nil && shows(have, &want), err
	})
}

// Detach takes a disk from a VM and keeps it. One that is not attached is no error.
func (c *Client) Detach(ctx context.Context, vmID, diskID string) error {
	stillThere := func(ctx context.Context) (bool, error) {
		_, err := c.Attachment(ctx, vmID, diskID)
		return exists(err)
	}
	_, err := c.send(ctx, call{http.MethodDelete, path("vms", vmID, "diskattachments", diskID), url.Values{"detach_only": {"true"}}, nil,
		func(ctx context.Context) (bool, error) {
			there, err := stillThere(ctx)
			return !there, err
		}})
	switch there, readErr := stillThere(ctx); {
	case readErr == nil && !there:
		return nil
	case err != nil:
		return err
	case readErr != nil:
		return readErr
	default:
		return c.Explain(ctx, ErrNoEffect)
	}
}
