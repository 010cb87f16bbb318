package client

import (
	"context"
	"encoding/xml"
	"errors"
	"strings"
)

// inactivityLimit is the seconds of silence after which the engine cancels an upload and
// deletes its disk. Its default is to pause, which leaves the disk of a killed run locked for good.
const inactivityLimit = 180

// transfer is the engine's record of an upload. Its URLs hold the ticket, which is a credential.
type transfer struct {
	XMLName           xml.Name `xml:"image_transfer"`
	ID                string   `xml:"id,attr,omitempty"`
	Disk              *Ref     `xml:"disk"`
	Image             *Ref     `xml:"image"` // the disk, in replies
	Direction         string   `xml:"direction,omitempty"`
	InactivityTimeout int      `xml:"inactivity_timeout,omitempty"`
	TimeoutPolicy     string   `xml:"timeout_policy,omitempty"`
	Phase             string   `xml:"phase,omitempty"`
	URL               string   `xml:"transfer_url,omitempty"`
	ProxyURL          string   `xml:"proxy_url,omitempty"`
}

func (t transfer) hasBegun() bool { return t.Phase != "initializing" }
func (t transfer) hasEnded() bool { return strings.HasPrefix(t.Phase, "finished") }

// hasStopped reports whether the engine will take the transfer no further by itself.
func (t transfer) hasStopped() bool { return t.hasEnded() || t.Phase == "paused_system" }

// isOpen reports whether the transfer has been neither finalized nor cancelled.
func (t transfer) isOpen() bool {
	return !t.hasEnded() && !strings.HasPrefix(t.Phase, "finalizing") && !strings.HasPrefix(t.Phase, "cancelled")
}

func (c *Client) transfer(ctx context.Context, id string) (*transfer, error) {
	return get[transfer](ctx, c, path("imagetransfers", id), nil)
}

// transferOf finds the transfer that has a disk locked, for an administrator.
func (c *Client) transferOf(ctx context.Context, diskID string) (*transfer, error) {
	transfers, err := list[transfer](ctx, c, "/imagetransfers", nil)
	return first(transfers, err, func(t transfer) bool { return t.Image.RefID() == diskID && !t.hasEnded() })
}

// openTransfer names no format, so that the host stores the bytes as they come.
func (c *Client) openTransfer(ctx context.Context, diskID string) (*transfer, error) {
	request := transfer{Disk: &Ref{diskID}, Direction: "upload", InactivityTimeout: inactivityLimit, TimeoutPolicy: "cancel"}
	return create(ctx, c, "/imagetransfers", nil, &request, func(ctx context.Context) (*transfer, error) { return c.transferOf(ctx, diskID) })
}

// closeTransfer asks to "finalize" or to "cancel" a transfer.
func (c *Client) closeTransfer(ctx context.Context, id, how string) error {
	return c.act(ctx, path("imagetransfers", id, how), action{}, func(ctx context.Context) (bool, error) {
		t, err := c.transfer(ctx, id)
		return err == nil && !t.isOpen(), err
	})
}

func (c *Client) awaitTransfer(ctx context.Context, id, what string, done func(transfer) bool) (t *transfer, err error) {
	err = c.Wait(ctx, "the transfer to "+what, func() (bool, error) {
		t, err = c.transfer(ctx, id)
		return err == nil && done(*t), err
	})
	return t, err
}

// cancelTransfer ends the upload to a disk. It looks the transfer up if its id is "".
func (c *Client) cancelTransfer(ctx context.Context, diskID, id string) error {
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
	if errors.Is(err, ErrNotFound) || id == "" && IsDenied(err) {
		return nil
	}
	return err
}

// CancelUpload ends an upload to a disk that an earlier run left open. The engine then deletes the disk.
func (c *Client) CancelUpload(ctx context.Context, diskID string) error {
	return c.cancelTransfer(ctx, diskID, "")
}
