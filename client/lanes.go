package client

import (
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

// idleConnectionLife stays under the five seconds after which the engine's web
// server drops a connection. A write that raced that drop would be left in doubt.
const idleConnectionLife = 4 * time.Second

// lanes keeps one connection for each request in flight, and no more. The standard
// pool dials whenever none is idle, even if the request then gets another first.
type lanes struct {
	model *http.Transport

	mu   sync.Mutex
	free []lane // the longest unused first
}

type lane struct {
	*http.Transport
	freed time.Time
}

func (l *lanes) RoundTrip(request *http.Request) (*http.Response, error) {
	taken := l.take()
	release := sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.free = append(l.free, lane{taken, time.Now()})
	})
	response, err := taken.RoundTrip(request)
	if err != nil {
		release()
		return nil, err
	}
	response.Body = releasingBody{response.Body, release}
	return response, nil
}

// take uses the open connections in turn, so that none lapses while there is work.
func (l *lanes) take() *http.Transport {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.free) == 0 {
		fresh := l.model.Clone()
		fresh.MaxConnsPerHost, fresh.IdleConnTimeout = 1, idleConnectionLife
		return fresh
	}
	i := max(0, slices.IndexFunc(l.free, func(free lane) bool { return time.Since(free.freed) < idleConnectionLife }))
	taken := l.free[i]
	l.free = slices.Delete(l.free, i, i+1)
	return taken.Transport
}

// CloseIdleConnections is called by http.Client.
func (l *lanes) CloseIdleConnections() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, free := range l.free {
		free.CloseIdleConnections()
	}
}

type releasingBody struct {
	io.ReadCloser
	release func()
}

func (b releasingBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}
