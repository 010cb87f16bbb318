package imageio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

const (
	kib, mib = 1 << 10, 1 << 20
	ticketID = "0b7c61f2-6d0a-4a0e-9d3c-5a1f0e9b2c44"
	patient  = time.Minute
)

// service is an image service over a disk that is full of junk.
type service struct {
	*httptest.Server
	features string
	// intercept may answer the nth request in the service's place.
	intercept func(n int, w http.ResponseWriter, r *http.Request) (answered bool)

	mu       sync.Mutex
	disk     []byte
	count    int
	executed []string
}

func serve(t *testing.T, size int) *service {
	s := &service{features: `["extents", "flush", "zero"]`, disk: bytes.Repeat([]byte{0xAA}, size)}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *service) ticketURL() string { return s.URL + "/images/" + ticketID }

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.count++
	n := s.count
	s.mu.Unlock()
	if s.intercept != nil && s.intercept(n, w, r) {
		return
	}
	body, _ := io.ReadAll(r.Body) // a short body shows on the disk
	s.mu.Lock()
	defer s.mu.Unlock()
	var op struct {
		Op           string
		Offset, Size int
	}
	switch r.Method {
	case http.MethodOptions:
		fmt.Fprintf(w, `{"features": %s}`, s.features)
		return
	case http.MethodPut:
		var last int
		_, _ = fmt.Sscanf(r.Header.Get("Content-Range"), "bytes %d-%d/*", &op.Offset, &last)
		op.Op, op.Size = "put?"+r.URL.RawQuery, last+1-op.Offset
		copy(s.disk[op.Offset:], body)
	case http.MethodPatch:
		_ = json.Unmarshal(body, &op)
		clear(s.disk[op.Offset:][:op.Size])
	}
	s.executed = append(s.executed, fmt.Sprintf("%s %d+%d", op.Op, op.Offset, op.Size))
}

func (s *service) requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.count
}

func (s *service) upload(t *testing.T, stallLimit time.Duration, image []byte) error {
	ticket, err := Open(t.Context(), s.Client(), Limits{Stall: stallLimit}, s.ticketURL())
	if err != nil {
		t.Fatal(err)
	}
	return ticket.Upload(t.Context(), bytes.NewReader(image), int64(len(image)))
}

// layout is an image of runs of these lengths: data, zeros, data and so on.
func layout(runs ...int) (image []byte) {
	for i, length := range runs {
		run := make([]byte, length)
		for j := 0; i%2 == 0 && j < length; j++ {
			run[j] = byte(1 + (len(image)+j)%251)
		}
		image = append(image, run...)
	}
	return image
}

func put(offset, size int) string  { return fmt.Sprintf("put?flush=n %d+%d", offset, size) }
func zero(offset, size int) string { return fmt.Sprintf("zero %d+%d", offset, size) }

const flush = "flush 0+0"

// hang keeps a request waiting until its client gives up.
func hang(r *http.Request) bool {
	_, _ = io.Copy(io.Discard, r.Body) // only then does the server watch the connection
	<-r.Context().Done()
	return true
}
