package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage/imageio"
)

// discardLimit bounds the clean-up after a failed upload, which outlives an interrupt.
const discardLimit = 2 * time.Minute

// Uploads is the part of the client for sending images.
type Uploads struct{ *client.Client }

// Upload fills a new disk with an image.
type Upload struct {
	uploads    Uploads
	diskID     string
	transferID string
}

// New returns the upload to a disk. It sends nothing yet.
func (c Uploads) New(diskID string) *Upload { return &Upload{uploads: c, diskID: diskID} }

// Send uploads size bytes, and waits until the host has verified them. No error holds the ticket.
func (u *Upload) Send(ctx context.Context, image io.Reader, size int64) error {
	return u.uploads.Abandoned(ctx, u.send(ctx, image, size))
}

func (u *Upload) send(ctx context.Context, image io.Reader, size int64) error {
	c := u.uploads
	t, err := c.openTransfer(ctx, u.diskID)
	if err != nil {
		return err
	}
	u.transferID = t.ID
	if t, err = u.await(ctx, "begin", "transferring", transfer.hasBegun); err != nil {
		return err
	}
	connection, stallLimit := c.Images()
	ticket, err := imageio.Open(ctx, connection, imageio.Limits{Stall: stallLimit, Outage: c.RetryTimeout()}, t.URL, t.ProxyURL)
	if err != nil {
		return err
	}
	if err := ticket.Upload(ctx, image, size); err != nil {
		return err
	}
	if err := c.closeTransfer(ctx, t.ID, "finalize"); err != nil {
		return err
	}
	if _, err := u.await(ctx, "end", "finished_success", transfer.hasStopped); err != nil {
		return err
	}
	_, err = Disks(c).Await(ctx, u.diskID)
	return err
}

var errTransferEnded = errors.New(
	"the engine ended the transfer, as it does when the host finds fault with an image (`qemu-img check` may show it)")

// await waits until the transfer is done with a step, and fails unless that leaves it in phase.
func (u *Upload) await(ctx context.Context, step, phase string, done func(transfer) bool) (*transfer, error) {
	t, err := u.uploads.awaitTransfer(ctx, u.transferID, step, done)
	if err == nil && t.Phase != phase {
		return nil, u.uploads.Explain(ctx, errTransferEnded)
	}
	return t, err
}

// Discard leaves nothing of an upload that failed: no open transfer, and no disk.
func (u *Upload) Discard(ctx context.Context) error {
	timedOut := fmt.Errorf("timed out after %s", discardLimit)
	ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), discardLimit, timedOut)
	defer cancel()
	if err := u.uploads.cancelTransfer(ctx, u.diskID, u.transferID); err != nil {
		return err
	}
	if _, err := Disks(u.uploads).Await(ctx, u.diskID); err != nil && !errors.Is(err, ErrDiskIllegal) {
		return client.UnlessGone(err)
	}
	return Disks(u.uploads).Delete(ctx, u.diskID, nil)
}
