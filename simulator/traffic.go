package simulator

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"terraform-provider-zvirt/simulator/engine"
)

const (
	maxBodyBytes   = 16 << 20
	handshakeTrips = 2 // TCP and TLS
)

// traffic is the network between a client and the simulated services: it
// logs, delays and breaks requests.
type traffic struct {
	mu         sync.Mutex
	log        []*Request
	injections []*Injection
	late       []*lateRequest
	showJob    func(correlationID string) (withdraw func())
	sender     func(*http.Request) (username string, signedIn bool)

	latency     atomic.Int64
	connections atomic.Int64
	closed      chan struct{}
	closeOnce   sync.Once
}

// SetLatency changes the round-trip time.
func (t *traffic) SetLatency(d time.Duration) { t.latency.Store(int64(d)) }

// Connections returns the number of TLS connections that the engine has accepted.
func (t *traffic) Connections() int { return int(t.connections.Load()) }

// handshake counts and charges a new connection.
func (t *traffic) handshake(*tls.ClientHelloInfo) (*tls.Config, error) {
	t.connections.Add(1)
	t.roundTrips(handshakeTrips)
	return nil, nil
}

func (t *traffic) roundTrips(n int64) { t.sleep(time.Duration(n * t.latency.Load())) }

func (t *traffic) sleep(d time.Duration) {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-t.closed:
		}
	}
}

func (t *traffic) intercept(next http.Handler, sdn bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The engine checks the token before it reads a body, and its command checks it again.
		admitted := r.ContentLength != 0 && !sdn && t.signedIn(r)
		entry, err := describe(w, r, sdn)
		if err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		var refusal *Response
		if admitted && !t.signedIn(r) {
			refusal = NotLoggedIn()
		}
		faults := t.admit(entry)
		t.roundTrips(1)
		if sdn && !entry.IsOVN() {
			t.roundTrips(handshakeTrips) // it keeps no connection open
		}

		task, late, showsJob := &engine.Task{}, time.Duration(0), false
		for _, f := range faults {
			t.before(f, *entry, r)
			refusal = cmp.Or(refusal, f.Refuse)
			task.Fail = task.Fail || f.FailTask
			late, showsJob = max(late, f.Late), showsJob || f.ShowsJob
		}
		if late > 0 {
			t.postpone(late, t.lateWork(next, r, entry, *task, showsJob))
		}
		// The reply is held back, since a fault may yet lose it.
		reply := httptest.NewRecorder()
		if refusal != nil {
			send(reply, refusal.Status, refusal.Header, []byte(refusal.Body))
		} else if late == 0 {
			next.ServeHTTP(reply, r.WithContext(engine.WithTask(r.Context(), task)))
		}
		if late == 0 {
			t.logOutcome(entry, reply.Code, task)
		}

		lost := late > 0 && refusal == nil
		for _, f := range faults {
			if f.After != nil {
				f.After(t.logged(entry))
			}
			lost = lost || f.LoseReply
		}
		if lost {
			panic(http.ErrAbortHandler)
		}
		send(w, reply.Code, reply.Header(), reply.Body.Bytes())
	})
}

func (t *traffic) signedIn(r *http.Request) bool {
	_, signedIn := t.sender(r)
	return signedIn
}

func describe(w http.ResponseWriter, r *http.Request, sdn bool) (*Request, error) {
	entry := &Request{
		Method: r.Method, Path: cmp.Or(strings.TrimPrefix(r.URL.Path, engine.APIPath), "/"),
		Query: r.URL.Query(), Header: r.Header, SDN: sdn, Time: time.Now(),
	}
	if strings.HasPrefix(r.URL.Path, engine.ImagePath) {
		return entry, nil
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	entry.Body, r.Body = string(body), io.NopCloser(bytes.NewReader(body))
	return entry, err
}

// admit logs a request and returns the faults that apply to it.
func (t *traffic) admit(entry *Request) []Fault {
	t.mu.Lock()
	injections := t.injections
	t.mu.Unlock()
	var faults []Fault
	for _, injection := range injections {
		if injection.applies(*entry) {
			faults = append(faults, injection.fault)
		}
	}
	entry.Faulted = len(faults) > 0
	t.mu.Lock()
	defer t.mu.Unlock()
	t.log = append(t.log, entry)
	return faults
}

func (t *traffic) before(f Fault, entry Request, r *http.Request) {
	if f.Before != nil {
		f.Before(entry)
	}
	t.sleep(f.Delay)
	if f.Hang {
		select {
		case <-r.Context().Done():
		case <-t.closed:
		}
		panic(http.ErrAbortHandler)
	}
}

func send(w http.ResponseWriter, status int, header http.Header, body []byte) {
	maps.Copy(w.Header(), header)
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client may have left
}
