package engine

import (
	"context"
	"time"
)

// Task lets the caller of ServeHTTP steer and observe the asynchronous work
// of one request.
type Task struct {
	Fail    bool // in: the work fails
	Started bool // out: there is such work
}

type taskKey struct{}

// WithTask attaches task to the context of a request.
func WithTask(ctx context.Context, task *Task) context.Context {
	return context.WithValue(ctx, taskKey{}, task)
}

// later runs the next asynchronous step of a call, one op time from now.
func (c *call) later(step func()) { c.after(c.config.OpTime, step) }

func (c *call) after(d time.Duration, step func()) {
	c.pending++
	c.steps++
	c.enqueue(d, func() {
		if !c.stopped {
			step()
		}
		if c.steps--; c.steps == 0 {
			c.endJob(c.doomed)
		}
		c.pending--
		c.idle.Broadcast()
	})
}

func (e *Engine) enqueue(d time.Duration, step func()) {
	if e.frozen {
		e.held = append(e.held, step)
		return
	}
	time.AfterFunc(d, func() {
		defer e.lock()()
		step()
	})
}

// Freeze holds back the asynchronous steps that begin from now, until Step or
// Thaw. It lets a test act inside a window without racing a clock.
func (e *Engine) Freeze() {
	defer e.lock()()
	e.frozen = true
}

// Step runs the steps that are held, but not those that follow from them. It
// reports whether there were any.
func (e *Engine) Step() bool {
	defer e.lock()()
	return e.runHeld()
}

// Thaw runs the steps that are held, and lets time go on.
func (e *Engine) Thaw() {
	defer e.lock()()
	e.frozen = false
	e.runHeld()
}

func (e *Engine) runHeld() bool {
	steps := e.held
	e.held = nil
	for _, step := range steps {
		step()
	}
	return steps != nil
}

// WaitIdle returns once no asynchronous task is pending.
func (e *Engine) WaitIdle() {
	defer e.lock()()
	for e.pending > 0 && !e.stopped {
		e.idle.Wait()
	}
}

// SetOpTime changes how long the asynchronous steps that begin from now take.
func (e *Engine) SetOpTime(d time.Duration) {
	defer e.lock()()
	e.config.OpTime = d
}

// Stop abandons the pending tasks.
func (e *Engine) Stop() {
	defer e.lock()()
	e.stopped = true
	e.idle.Broadcast()
}
