package rest

import (
	"context"
	"net/http"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
)

// Task lets the caller of ServeHTTP steer and observe the asynchronous work
// of one request.
type Task struct {
	Fail    bool // in: the work fails
	Started bool // out: there is such work

	// These are given for a request that is executed late. It outlives its session.
	User    string
	Arrived time.Time
}

type taskKey struct{}

// WithTask attaches task to the context of a request.
func WithTask(ctx context.Context, task *Task) context.Context {
	return context.WithValue(ctx, taskKey{}, task)
}

func taskOf(r *http.Request) *Task {
	if task, ok := r.Context().Value(taskKey{}).(*Task); ok {
		return task
	}
	return &Task{}
}

// Later runs the next asynchronous step of a call, one op time from now.
func (c *Call) Later(step func()) { c.After(c.OpTime(), step) }

// After is like Later, with a delay of its own.
func (c *Call) After(d time.Duration, step func()) {
	c.server.pending++
	c.steps++
	c.server.enqueue(d, func() {
		if !c.server.stopped {
			step()
		}
		if c.steps--; c.steps == 0 {
			c.endJob(c.Doomed)
		}
		c.server.pending--
		c.server.idle.Broadcast()
	})
}

// Timer runs a step after d. Unlike that of After, it is no pending task, and Freeze does not hold it.
func (c *Call) Timer(d time.Duration, step func()) {
	time.AfterFunc(d, func() {
		defer c.server.Lock()()
		if !c.server.stopped {
			step()
		}
	})
}

// OpTime is how long an asynchronous step takes.
func (c *Call) OpTime() time.Duration { return c.server.config.OpTime }

func (s *Server) enqueue(d time.Duration, step func()) {
	if s.frozen {
		s.held = append(s.held, step)
		return
	}
	time.AfterFunc(d, func() {
		defer s.Lock()()
		step()
	})
}

// Freeze holds back the asynchronous steps that begin from now, until Step or
// Thaw. It lets a test act inside a window without racing a clock.
func (s *Server) Freeze() {
	defer s.Lock()()
	s.frozen = true
}

// Step runs the steps that are held, but not those that follow from them. It
// reports whether there were any.
func (s *Server) Step() bool {
	defer s.Lock()()
	return s.runHeld()
}

// Thaw runs the steps that are held, and lets time go on.
func (s *Server) Thaw() {
	defer s.Lock()()
	s.frozen = false
	s.runHeld()
}

func (s *Server) runHeld() bool {
	steps := s.held
	s.held = nil
	for _, step := range steps {
		step()
	}
	return steps != nil
}

// WaitIdle returns once no asynchronous task is pending.
func (s *Server) WaitIdle() {
	defer s.Lock()()
	for s.pending > 0 && !s.stopped {
		s.idle.Wait()
	}
}

// SetOpTime changes how long the asynchronous steps that begin from now take.
func (s *Server) SetOpTime(d time.Duration) {
	defer s.Lock()()
	s.config.OpTime = d
}

// Stop abandons the pending tasks.
func (s *Server) Stop() {
	defer s.Lock()()
	s.stopped = true
	s.idle.Broadcast()
}

// Hold keeps the VM's lock for one step, which ends with finish.
func (c *Call) Hold(v *model.VM, refusal error, finish func()) {
	v.Busy = refusal
	c.Later(func() {
		v.Busy = nil
		finish()
	})
}
