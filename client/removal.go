package client

import (
	"context"
	"time"
)

// removeAndWait deletes an object that stays, locked, until its data is gone, and is unlocked again if that fails.
func (c *Client) removeAndWait(ctx context.Context, what, path string, isLocked func(context.Context) (bool, error)) error {
	ctx = Correlate(ctx)
	if err := c.remove(ctx, path, nil); err != nil {
		return err
	}
	lastBusy := time.Now()
	return c.Wait(ctx, what+" to be deleted", func() (bool, error) {
		locked, err := isLocked(ctx)
		if there, err := exists(err); !there {
			return err == nil, err
		}
		state := running
		if !locked {
			state, err = c.progress(ctx)
		}
		if state == running {
			lastBusy = time.Now()
		} else if state == failed || time.Since(lastBusy) > settleWindow {
			err = c.Explain(ctx, ErrNoEffect)
		}
		return false, err
	})
}
