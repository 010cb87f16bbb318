package simulator

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"terraform-provider-zvirt/simulator/engine"
)

// lateRequest is one that is still to be executed, although its client has given it up.
type lateRequest struct {
	timer *time.Timer
	land  func() // does its work once
}

// lateWork lets a request in, and returns what executes it.
func (t *traffic) lateWork(next http.Handler, r *http.Request, entry *Request, task engine.Task, showsJob bool) func() {
	task.User, _ = t.sender(r)
	task.Arrived = entry.Time
	r = r.Clone(engine.WithTask(context.WithoutCancel(r.Context()), &task))
	r.Body = io.NopCloser(strings.NewReader(entry.Body))
	withdrawJob := func() {}
	if showsJob {
		withdrawJob = t.showJob(r.Header.Get("Correlation-Id"))
	}
	return sync.OnceFunc(func() {
		defer withdrawJob()
		reply := httptest.NewRecorder()
		next.ServeHTTP(reply, r)
		t.logOutcome(entry, reply.Code, &task)
	})
}

func (t *traffic) postpone(d time.Duration, land func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.late = append(t.late, &lateRequest{time.AfterFunc(d, land), land})
}

// LandLate executes, in order, the requests that a fault's Late still holds back.
func (t *traffic) LandLate() {
	for _, request := range t.takeLate() {
		request.land()
	}
}

// takeLate stops the clocks of the late requests.
func (t *traffic) takeLate() []*lateRequest {
	t.mu.Lock()
	defer t.mu.Unlock()
	late := t.late
	t.late = nil
	for _, request := range late {
		request.timer.Stop()
	}
	return late
}
