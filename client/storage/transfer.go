package storage

import (
	"context"
	"encoding/xml"
	"errors"
	"strings"

	"terraform-provider-zvirt/client"
)

// inactivityLimit is the seconds of silence after which the engine cancels an upload and
// deletes its disk. Its default is to pause, which leaves the disk of a killed run locked for good.
const inactivityLimit = 180

// transfer is the engine's record of an upload. Its URLs hold the ticket, which is a credential.
type transfer struct {
	XMLName           xml.Name    `xml:"image_transfer"`
	ID                string      `xml:"id,attr,omitempty"`
	Disk              *client.Ref `xml:"disk"`
	Image             *client.Ref `xml:"image"` // the disk, in replies
	Direction         string      `xml:"direction,omitempty"`
	InactivityTimeout int         `xml:"inactivity_timeout,omitempty"`
	TimeoutPolicy     string      `xml:"timeout_policy,omitempty"`
	Phase             string      `xml:"phase,omitempty"`
	URL               string      `xml:"transfer_url,omitempty"`
	ProxyURL          string      `xml:"proxy_url,omitempty"`
}

func (t transfer) hasBegun() bool { return t.Phase != "initializing" }
func (t transfer) hasEnded() bool { return strings.HasPrefix(t.Phase, "finished") }

// hasStopped reports whether the engine will take the transfer no further by itself.
func (t transfer) hasStopped() bool { return t.hasEnded() || t.Phase == "paused_system" }

// isOpen reports whether the transfer has been neither finalized nor cancelled.
func (t transfer) isOpen() bool {
	return !t.hasEnded() && !strings.HasPrefix(t.Phase, "finalizing") && !strings.HasPrefix(t.Phase, "cancelled")
}

func (c Uploads) transfer(ctx context.Context, id string) (*transfer, error) {
	return client.Get[transfer](ctx, c, client.Path("imagetransfers", id), nil)
}

// transferOf finds the transfer that has a disk locked, for an administrator.
func (c Uploads) transferOf(ctx context.Context, diskID string) (*transfer, error) {
	transfers, err := client.List[transfer](ctx, c, "/imagetransfers", nil)
	return client.First(transfers, err, func(t transfer) bool { return t.Image.RefID() == diskID && !t.hasEnded() })
}

// openTransfer names no format, so that the host stores the bytes as they come.
func (c Uploads) openTransfer(ctx context.Context, diskID string) (*transfer, error) {
	request := transfer{Disk: &client.Ref{ID: diskID}, Direction: "upload", InactivityTimeout: inactivityLimit, TimeoutPolicy: "cancel"}
	find := func(ctx context.Context) (*transfer, error) { return c.transferOf(ctx, diskID) }
	return client.Create(ctx, c, "/imagetransfers", nil, &request, find)
}

// closeTransfer asks to "finalize" or to "cancel" a transfer.
func (c Uploads) closeTransfer(ctx context.Context, id, how string) error {
	return client.Act(ctx, c, client.Path("imagetransfers", id, how), client.Action{}, func(ctx context.Context) (bool, error) {
		t, err := c.transfer(ctx, id)
		return err == nil && !t.isOpen(), err
	})
}

func (c Uploads) awaitTransfer(ctx context.Context, id, what string, done func(transfer) bool) (t *transfer, err error) {
	err = c.Wait(ctx, "the transfer to "+what, func() (bool, error) {
		t, err = c.transfer(ctx, id)
		return err == nil && done(*t), err
	})
	return t, err
}

// cancelTransfer ends the upload to a disk. It looks the transfer up if its id is "".
func (c Uploads) cancelTransfer(ctx context.Context, diskID, id string) error {
	var t *transfer
	var err error
	if id == "" {
		t, err = c.transferOf(ctx, diskID)
	} else {
		t, err = c.transfer(ctx, id)
	}
	if err == nil && t.isOpen() {
		err = c.closeTransfer(ctx, t.ID, "cancel")
	}
	if err == nil {
		_, err = c.awaitTransfer(ctx, t.ID, "end", transfer.hasEnded)
	}
	if errors.Is(err, client.ErrNotFound) || id == "" && client.IsDenied(err) {
		return nil
	}
	return err
}

// Cancel ends an upload to a disk that an earlier run left open. The engine then deletes the disk.
func (c Uploads) Cancel(ctx context.Context, diskID string) error {
	return c.cancelTransfer(ctx, diskID, "")
}
