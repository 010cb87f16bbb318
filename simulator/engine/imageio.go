package engine

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"time"
)

const qcowHeaderBytes = 32

// upload is what is kept of the bytes received: their hash, count and first few.
type upload struct {
	hash   hash.Hash
	size   int64
	header []byte
	active time.Time
}

func (u *upload) content() Content {
	if u.hash == nil {
		return Content{}
	}
	return Content{hex.EncodeToString(u.hash.Sum(nil)), u.size}
}

// wantsQcow reports whether the bytes must be an image file, not what the guest sees.
func (t *transfer) wantsQcow() bool { return t.disk.Format == "cow" && t.Format != "raw" }

// capacity is how many bytes the ticket allows.
func (t *transfer) capacity() int64 {
	switch d := t.disk; {
	case !t.wantsQcow():
		return d.Size
	case d.domain.block && d.Sparse:
		return max(d.initialSize+d.initialSize/10, gib)
	default:
		return d.Size + d.Size/10 + mib
	}
}

// verify is the host's check of an image after the upload.
func (t *transfer) verify() bool {
	header := t.upload.header
	if len(header) < qcowHeaderBytes || !bytes.HasPrefix(header, []byte("QFI\xfb")) {
		return !t.wantsQcow()
	}
	hasBackingFile, virtualSize := binary.BigEndian.Uint64(header[8:]) != 0, binary.BigEndian.Uint64(header[24:])
	return t.Format == "raw" || t.wantsQcow() && !hasBackingFile && virtualSize <= uint64(t.disk.Size)
}

var errTicket = errors.New("You are not allowed to access this resource: No such ticket") //nolint:staticcheck // the service's text

// serveImage is the imageio service, for which the ticket is the credential.
func (e *Engine) serveImage(w http.ResponseWriter, r *http.Request) {
	t, status, err := e.admitUpload(r)
	switch {
	case err != nil:
		http.Error(w, err.Error(), status)
	case r.Method == http.MethodOptions:
		w.Header().Set("Allow", "OPTIONS,PUT")
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"features":[],"max_writers":1}`)
	default:
		if _, err := io.CopyBuffer(receiver{e, t}, r.Body, make([]byte, mib)); errors.Is(err, errTicket) {
			http.Error(w, err.Error(), http.StatusForbidden)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}
}

func (e *Engine) admitUpload(r *http.Request) (*transfer, int, error) {
	defer e.lock()()
	t := first(e.transfers.all(), func(t *transfer) bool { return t.ticket == r.PathValue("ticket") && t.open() })
	var offset int64
	_, _ = fmt.Sscanf(r.Header.Get("Content-Range"), "bytes %d-", &offset) // without a range it is 0
	switch {
	case t == nil:
		return nil, http.StatusForbidden, errTicket
	case r.Method == http.MethodOptions:
		return t, 0, nil
	case r.ContentLength < 0:
		return nil, http.StatusBadRequest, errors.New("Content-Length header is required")
	case offset+r.ContentLength > t.capacity():
		return nil, http.StatusRequestedRangeNotSatisfiable, errors.New("requested range out of allowed range")
	case offset == 0:
		t.upload = upload{hash: sha256.New(), active: time.Now()}
	case offset != t.upload.size:
		return nil, http.StatusNotImplemented, errors.New("the simulator hashes an image, so it takes its ranges in order only")
	}
	return t, 0, nil
}

// receiver takes the engine's mutex for each chunk, so that a cancel ends the upload.
type receiver struct {
	engine   *Engine
	transfer *transfer
}

func (r receiver) Write(chunk []byte) (int, error) {
	defer r.engine.lock()()
	if !r.transfer.open() {
		return 0, errTicket
	}
	u := &r.transfer.upload
	u.header = append(u.header, chunk[:min(len(chunk), qcowHeaderBytes-len(u.header))]...)
	u.size, u.active = u.size+int64(len(chunk)), time.Now()
	return u.hash.Write(chunk)
}
