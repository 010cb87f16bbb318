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

	ovirtclient "github.com/ovirt/go-ovirt-client/v3"
)

// discardLimit bounds the clean-up after a failed upload, which outlives an interrupt.
const discardLimit = 2 * time.Minute

// Upload fills a new disk with an image, through go-ovirt-client.
type Upload struct {
	client     *Client
	diskID     string
	transferID string
}

// NewUpload returns the upload to a disk. It sends nothing yet.
func (c *Client) NewUpload(diskID string) *Upload { return &Upload{client: c, diskID: diskID} }

// Send uploads size bytes, and waits until the host has verified them. A
// connection that breaks starts it again from the first byte. No error holds the ticket.
func (u *Upload) Send(ctx context.Context, image io.ReadSeeker, size int64) error {
	r := &relay{Upload: u}
	r.ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	library, err := r.library()
	if err != nil {
		return err
	}
	// The library closes the image after its first attempt.
	err = library.UploadToDisk(ovirtclient.DiskID(u.diskID), uint64(size), unclosed{image}, pacing{relay: r})
	switch cause := context.Cause(r.ctx); {
	case err == nil:
		return nil
	case cause != nil && !errors.Is(cause, errStopped):
		return u.client.Abandoned(ctx, cause)
	case r.failure != nil:
		return r.failure
	case ovirtclient.HasErrorCode(err, ovirtclient.EUnexpectedImageTransferPhase):
		return u.client.Explain(ctx, errors.New("the engine ended the transfer, as it does when the host finds fault with an image (`qemu-img check` may show it)"))
	default:
		return errors.New(withoutTicket(err.Error()))
	}
}

// Discard leaves nothing of an upload that failed: no open transfer, and no disk.
func (u *Upload) Discard(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), discardLimit, fmt.Errorf("timed out after %s", discardLimit))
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

type unclosed struct{ io.ReadSeeker }

func (unclosed) Close() error { return nil }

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
