package client

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"terraform-provider-zvirt/client/storage/imageio"
	"terraform-provider-zvirt/client/transport"
)

// discardLimit bounds the clean-up after a failed upload, which outlives an interrupt.
const discardLimit = 2 * time.Minute

// Upload fills a new disk with an image.
type Upload struct {
	client     *Client
	diskID     string
	transferID string
}

// NewUpload returns the upload to a disk. It sends nothing yet.
func (c *Client) NewUpload(diskID string) *Upload { return &Upload{client: c, diskID: diskID} }

// Send uploads size bytes, and waits until the host has verified them. No error holds the ticket.
func (u *Upload) Send(ctx context.Context, image io.Reader, size int64) error {
	return u.client.Abandoned(ctx, u.send(ctx, image, size))
}

func (u *Upload) send(ctx context.Context, image io.Reader, size int64) error {
	c := u.client
	t, err := c.openTransfer(ctx, u.diskID)
	if err != nil {
		return err
	}
	u.transferID = t.ID
	if t, err = u.await(ctx, "begin", "transferring", transfer.hasBegun); err != nil {
		return err
	}
	// Storage may be slower to answer than the engine, so a short request_timeout does not apply.
	stallLimit := max(c.config.RequestTimeout, transport.DefaultRequestTimeout)
	ticket, err := imageio.Open(ctx, c.http, stallLimit, t.URL, t.ProxyURL)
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
	_, err = c.AwaitDisk(ctx, u.diskID)
	return err
}

var errTransferEnded = errors.New(
	"the engine ended the transfer, as it does when the host finds fault with an image (`qemu-img check` may show it)")

// await waits until the transfer is done with a step, and fails unless that leaves it in phase.
func (u *Upload) await(ctx context.Context, step, phase string, done func(transfer) bool) (*transfer, error) {
	t, err := u.client.awaitTransfer(ctx, u.transferID, step, done)
	if err == nil && t.Phase != phase {
		return nil, u.client.Explain(ctx, errTransferEnded)
	}
	return t, err
}

// Discard leaves nothing of an upload that failed: no open transfer, and no disk.
func (u *Upload) Discard(ctx context.Context) error {
	timedOut := fmt.Errorf("timed out after %s", discardLimit)
	ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), discardLimit, timedOut)
	defer cancel()
	if err := u.client.cancelTransfer(ctx, u.diskID, u.transferID); err != nil {
		return err
	}
	if _, err := u.client.AwaitDisk(ctx, u.diskID); err != nil && !errors.Is(err, ErrDiskIllegal) {
		_, err = exists(err)
		return err
	}
	return u.client.DeleteDisk(ctx, u.diskID)
}

// Downloads returns a transport for servers other than the engine. It trusts the
// same CAs, and checks certificates even where the engine's is not checked.
func (c *Client) Downloads() http.RoundTripper {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	for _, ca := range c.config.CAs {
		roots.AppendCertsFromPEM(ca)
	}
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots},
		DisableKeepAlives: true, ResponseHeaderTimeout: c.config.RequestTimeout,
	}
}
