package storage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// imageDaemon is the imageio service, for which the ticket is the credential.
type imageDaemon struct {
	server *rest.Server
	store  *model.Store
}

// ServeImages adds the imageio service to mux.
func ServeImages(mux *http.ServeMux, server *rest.Server, store *model.Store) {
	daemon := imageDaemon{server, store}
	mux.Handle("OPTIONS "+model.ImagePath+"{ticket}", imageHandler(daemon.options))
	mux.Handle("PUT "+model.ImagePath+"{ticket}", imageHandler(daemon.put))
	mux.Handle("PATCH "+model.ImagePath+"{ticket}", imageHandler(daemon.patch))
}

// imageRefusal is an answer in plain text.
type imageRefusal struct {
	status int
	text   string
}

func badImageRequest(format string, args ...any) *imageRefusal {
	return &imageRefusal{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

// noSuchTicket repeats the ticket, as the real service does.
func noSuchTicket(ticket string) *imageRefusal {
	return &imageRefusal{http.StatusForbidden, "You are not allowed to access this resource: No such ticket " + ticket}
}

type imageHandler func(http.ResponseWriter, *http.Request) *imageRefusal

func (h imageHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if refusal := h(w, r); refusal != nil {
		http.Error(w, refusal.text, refusal.status)
	}
}

func (d imageDaemon) options(w http.ResponseWriter, r *http.Request) *imageRefusal {
	if _, refusal := d.authorize(r); refusal != nil {
		return refusal
	}
	w.Header().Set("Allow", "OPTIONS,GET,PUT,PATCH")
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, `{"features": ["checksum", "extents", "flush", "zero"], "max_readers": 8, "max_writers": 1}`)
	return nil
}

func (d imageDaemon) put(_ http.ResponseWriter, r *http.Request) *imageRefusal {
	offset, valid := rangeStart(r.Header.Get("Content-Range"))
	switch flush := cmp.Or(r.URL.Query().Get("flush"), "y"); {
	case r.Header.Get("Content-Length") == "":
		return badImageRequest("Content-Length header is required")
	case !valid:
		return badImageRequest("Invalid Content-Range '%s'", r.Header.Get("Content-Range"))
	case flush != "y" && flush != "n":
		return badImageRequest("Unsupported value '%s' for 'flush', expecting one of ['n', 'y']", flush)
	}
	return d.write(r, offset, r.ContentLength, r.Body)
}

var contentRange = regexp.MustCompile(`^bytes (\d+)-(\d+|\*)/(\d+|\*)$`)

// rangeStart reads a Content-Range. The service checks its end, but takes the size from Content-Length.
func rangeStart(header string) (first int64, valid bool) {
	parts := contentRange.FindStringSubmatch(header)
	if parts == nil {
		return 0, header == ""
	}
	first, err := strconv.ParseInt(parts[1], 10, 64)
	last, noLast := strconv.ParseInt(parts[2], 10, 64)
	total, noTotal := strconv.ParseInt(parts[3], 10, 64)
	return first, err == nil && (noLast != nil || first <= last && (noTotal != nil || last < total))
}

func (d imageDaemon) patch(_ http.ResponseWriter, r *http.Request) *imageRefusal {
	var message struct {
		Op     string
		Offset int64
		Size   *int64
		Flush  bool
	}
	switch err := json.NewDecoder(r.Body).Decode(&message); {
	case err != nil:
		return badImageRequest("Invalid JSON message %v", err)
	case message.Op == "flush":
		_, refusal := d.authorize(r)
		return refusal
	case message.Op != "zero":
		return badImageRequest("Unsupported value '%s' for 'op', expecting one of ['flush', 'zero']", message.Op)
	case message.Size == nil:
		return badImageRequest("Missing required value for 'size'")
	case min(*message.Size, message.Offset) < 0:
		return badImageRequest("Invalid value %d < 0", min(*message.Size, message.Offset))
	}
	return d.write(r, message.Offset, *message.Size, zeros{})
}

type zeros struct{}

func (zeros) Read(chunk []byte) (int, error) {
	clear(chunk)
	return len(chunk), nil
}

// authorize finds the transfer of a request, which counts as activity.
func (d imageDaemon) authorize(r *http.Request) (*model.Transfer, *imageRefusal) {
	defer d.server.Lock()()
	ticket := r.PathValue("ticket")
	t := pick.First(d.store.Transfers.All(), func(t *model.Transfer) bool { return t.Ticket == ticket && t.Open() })
	if t == nil {
		return nil, noSuchTicket(ticket)
	}
	t.Upload.Active = time.Now()
	return t, nil
}

// write takes the engine's mutex for each chunk, so that a cancel ends the upload.
func (d imageDaemon) write(r *http.Request, offset, size int64, source io.Reader) *imageRefusal {
	t, refusal := d.authorize(r)
	if refusal == nil {
		refusal = d.beginRange(t, offset, size)
	}
	buffer := make([]byte, min(size, model.MiB))
	for done := int64(0); refusal == nil && done < size; {
		n, err := io.ReadFull(source, buffer[:min(size-done, model.MiB)])
		refusal = d.receive(t, buffer[:n])
		if done += int64(n); err != nil {
			return badImageRequest("Requested %d bytes, available %d bytes", size, done)
		}
	}
	return refusal
}

func (d imageDaemon) beginRange(t *model.Transfer, offset, size int64) *imageRefusal {
	defer d.server.Lock()()
	switch {
	case size > capacity(t)-offset:
		return &imageRefusal{http.StatusRequestedRangeNotSatisfiable, "Requested range out of allowed range"}
	case !t.Upload.Begin(offset):
		return &imageRefusal{http.StatusNotImplemented, "the simulator hashes an image, so it takes its ranges in order only"}
	}
	return nil
}

func (d imageDaemon) receive(t *model.Transfer, chunk []byte) *imageRefusal {
	defer d.server.Lock()()
	if !t.Open() {
		return noSuchTicket(t.Ticket)
	}
	t.Upload.Add(chunk)
	return nil
}
