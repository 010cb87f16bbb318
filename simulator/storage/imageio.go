package storage

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

const qcowHeaderBytes = 32

// wantsQcow reports whether the bytes must be an image file, not what the guest sees.
func wantsQcow(t *model.Transfer) bool { return t.Disk.Format == "cow" && t.Format != "raw" }

// capacity is how many bytes the ticket allows.
func capacity(t *model.Transfer) int64 {
	switch d := t.Disk; {
	case !wantsQcow(t):
		return d.Size
	case d.Domain.Block && d.Sparse:
		return max(d.InitialSize+d.InitialSize/10, model.GiB)
	default:
		return d.Size + d.Size/10 + model.MiB
	}
}

// verifyImage is the host's check of an image after the upload.
func verifyImage(t *model.Transfer) bool {
	header := t.Upload.Header
	if len(header) < qcowHeaderBytes || !bytes.HasPrefix(header, []byte("QFI\xfb")) {
		return !wantsQcow(t)
	}
	hasBackingFile, virtualSize := binary.BigEndian.Uint64(header[8:]) != 0, binary.BigEndian.Uint64(header[24:])
	return t.Format == "raw" || wantsQcow(t) && !hasBackingFile && virtualSize <= uint64(t.Disk.Size)
}

var errTicket = errors.New("You are not allowed to access this resource: No such ticket") //nolint:staticcheck // the service's text

// imageDaemon is the imageio service, for which the ticket is the credential.
type imageDaemon struct {
	server *rest.Server
	store  *model.Store
}

// ServeImages adds the imageio service to mux.
func ServeImages(mux *http.ServeMux, server *rest.Server, store *model.Store) {
	daemon := imageDaemon{server, store}
	mux.Handle("OPTIONS "+model.ImagePath+"{ticket}", daemon)
	mux.Handle("PUT "+model.ImagePath+"{ticket}", daemon)
}

func (d imageDaemon) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	t, status, err := d.admitUpload(r)
	switch {
	case err != nil:
		http.Error(w, err.Error(), status)
	case r.Method == http.MethodOptions:
		w.Header().Set("Allow", "OPTIONS,PUT")
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"features":[],"max_writers":1}`)
	default:
		if _, err := io.CopyBuffer(receiver{d.server, t}, r.Body, make([]byte, model.MiB)); errors.Is(err, errTicket) {
			http.Error(w, err.Error(), http.StatusForbidden)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}
}

func (d imageDaemon) admitUpload(r *http.Request) (*model.Transfer, int, error) {
	defer d.server.Lock()()
	t := pick.First(d.store.Transfers.All(), func(t *model.Transfer) bool { return t.Ticket == r.PathValue("ticket") && t.Open() })
	var offset int64
	_, _ = fmt.Sscanf(r.Header.Get("Content-Range"), "bytes %d-", &offset) // without a range it is 0
	switch {
	case t == nil:
		return nil, http.StatusForbidden, errTicket
	case r.Method == http.MethodOptions:
		return t, 0, nil
	case r.ContentLength < 0:
		return nil, http.StatusBadRequest, errors.New("Content-Length header is required")
	case offset+r.ContentLength > capacity(t):
		return nil, http.StatusRequestedRangeNotSatisfiable, errors.New("requested range out of allowed range")
	case offset == 0:
		t.Upload = model.Upload{Hash: sha256.New(), Active: time.Now()}
	case offset != t.Upload.Size:
		return nil, http.StatusNotImplemented, errors.New("the simulator hashes an image, so it takes its ranges in order only")
	}
	return t, 0, nil
}

// receiver takes the engine's mutex for each chunk, so that a cancel ends the upload.
type receiver struct {
	server   *rest.Server
	transfer *model.Transfer
}

func (r receiver) Write(chunk []byte) (int, error) {
	defer r.server.Lock()()
	if !r.transfer.Open() {
		return 0, errTicket
	}
	u := &r.transfer.Upload
	u.Header = append(u.Header, chunk[:min(len(chunk), qcowHeaderBytes-len(u.Header))]...)
	u.Size, u.Active = u.Size+int64(len(chunk)), time.Now()
	return u.Hash.Write(chunk)
}
