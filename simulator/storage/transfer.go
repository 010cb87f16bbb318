package storage

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

func addTransfer(c *rest.Call) error {
	t := &model.Transfer{
		Object: model.NewObject("imagetransfers", "", ""), Ticket: uuid.NewString(), Phase: model.Initializing,
		Direction: "upload", Timeout: 60, Policy: "legacy",
	}
	if t.Disk = c.Disks[cmp.Or(c.Body.Get("disk/@id"), c.Body.Get("image/@id"))]; t.Disk == nil {
		return errNoSuchDisk
	}
	d := t.Disk
	if err := cmp.Or(rest.Merge(c.Body, t), c.Need(model.EditDiskProperties, d), CheckUnlocked(d), checkImage(d),
		fault.When(d.RunningVMs() != nil,
			fault.Conflict("~ The disk %s is plugged to non-Down VMs: %s", d.Name, strings.Join(model.NamesOf(d.RunningVMs()), ", "))),
		fault.When(t.Direction == "download", fault.Invalid("~ The simulator keeps no image data to download.")),
	); err != nil {
		return err
	}
	d.Status, d.Busy = model.Locked, fault.Conflict("~ Disk %s is being transferred.", d.Name)
	c.Transfers.Add(t)
	advance(c, t, func() {
		if c.Doomed {
			abort(c, t, "cancelled_system")
		} else {
			beginTransfer(c, t)
		}
	})
	return c.Created(t.Render(c.Caller))
}

// advance runs a step unless the transfer has left its present phase by then.
func advance(c *rest.Call, t *model.Transfer, step func()) {
	phase := t.Phase
	c.Later(func() {
		if t.Phase == phase {
			step()
		}
	})
}

func beginTransfer(c *rest.Call, t *model.Transfer) {
	t.Phase, t.Upload.Active = model.Transferring, time.Now()
	watchInactivity(c, t)
}

// watchInactivity is no pending task: an engine with an open transfer is idle.
func watchInactivity(c *rest.Call, t *model.Transfer) {
	if t.Timeout <= 0 || t.Phase != model.Transferring {
		return
	}
	left := time.Duration(t.Timeout)*time.Second - time.Since(t.Upload.Active)
	if left <= 0 {
		timeOut(c, t)
		return
	}
	c.Timer(left, func() { watchInactivity(c, t) })
}

func timeOut(c *rest.Call, t *model.Transfer) {
	if t.Policy == "cancel" {
		abort(c.Internal(), t, "cancelled_system")
	} else {
		t.Phase = "paused_system"
	}
}

// ExpireTransfers times out every open transfer that has a timeout.
func ExpireTransfers(c *rest.Call) {
	for _, t := range c.Transfers {
		if t.Phase == model.Transferring && t.Timeout > 0 {
			timeOut(c, t)
		}
	}
}

// abort ends an upload, and that deletes its disk.
func abort(c *rest.Call, t *model.Transfer, phase string) {
	outcome := "failure"
	if t.Phase = phase; phase == "cancelled_user" {
		outcome = "cleanup"
	}
	c.Later(func() {
		t.Phase, t.Disk.Status = "finalizing_"+outcome, model.Illegal
		c.Later(func() {
			c.Alert(1034, t.Disk, "Image Upload with disk %s failed.")
			c.ForgetDisk(t.Disk)
			t.Phase = "finished_failure"
		})
	})
}

// steer returns the handler of an action, which succeeds even for an unknown transfer.
func steer(action func(*rest.Call, *model.Transfer) error) rest.Handler {
	return func(c *rest.Call) error {
		if t := c.Transfers[c.IDs[0]]; t != nil {
			if err := action(c, t); err != nil {
				return err
			}
		}
		return c.Complete()
	}
}

func finalizeTransfer(c *rest.Call, t *model.Transfer) error {
	if !t.Open() && !t.Paused() {
		return nil
	}
	t.Phase = "finalizing_success"
	advance(c, t, func() {
		if c.Doomed || !verifyImage(t) {
			abort(c, t, "finalizing_failure")
			return
		}
		t.Phase, t.Disk.Status, t.Disk.Busy, t.Disk.Content = "finished_success", model.Ready, nil, t.Upload.Content()
	})
	return nil
}

func cancelTransfer(c *rest.Call, t *model.Transfer) error {
	if t.Open() || t.Paused() {
		abort(c, t, "cancelled_user")
	}
	return nil
}

func pauseTransfer(c *rest.Call, t *model.Transfer) error {
	if t.Open() {
		t.Phase = "paused_user"
	}
	return nil
}

func resumeTransfer(c *rest.Call, t *model.Transfer) error {
	if !t.Paused() {
		return fault.Conflict("Cannot resume image transfer as it's not in a paused state.")
	}
	t.Phase = "resuming"
	advance(c, t, func() { beginTransfer(c, t) })
	return nil
}
