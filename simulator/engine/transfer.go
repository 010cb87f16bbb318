package engine

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/wire"
)

type transfer struct {
	object
	disk   *disk
	ticket string
	phase  string
	upload upload

	Direction string `api:"direction" enum:"upload download"`
	Format    string `api:"format,omitempty" enum:"cow raw"`
	Timeout   int64  `api:"inactivity_timeout"` // seconds; 0 is none
	Policy    string `api:"timeout_policy" enum:"legacy pause cancel"`
}

const (
	initializing = "initializing"
	transferring = "transferring"
)

func (t *transfer) paused() bool { return strings.HasPrefix(t.phase, "paused") }
func (t *transfer) open() bool   { return t.phase == initializing || t.phase == transferring }
func (t *transfer) ended() bool  { return strings.HasPrefix(t.phase, "finished") }

func (t *transfer) render(c *call) *wire.Element {
	e := t.ref("image_transfer").Add(t.actions("cancel", "extend", "finalize", "pause", "resume")).Fill(t).Remove("description", "comment").
		Set("phase", t.phase).Set("image/@id", t.disk.id).Add(c.hosts[IDs.Host1].ref("host"))
	if url := "https://" + c.authority + ImagePath + t.ticket; !t.ended() {
		e.Set("proxy_url", url).Set("transfer_url", url)
	}
	return e
}

func (c *call) addTransfer() error {
	t := &transfer{object: newObject("imagetransfers", "", ""), ticket: uuid.NewString(), phase: initializing, Direction: "upload", Timeout: 60, Policy: "legacy"}
	if t.disk = c.disks[cmp.Or(c.body.Get("disk/@id"), c.body.Get("image/@id"))]; t.disk == nil {
		return errNoSuchDisk
	}
	d := t.disk
	if err := cmp.Or(merge(c.body, t), c.need(editDiskProperties, d), checkUnlocked(d), d.checkImage(),
		when(d.runningVMs() != nil, conflict("~ The disk %s is plugged to non-Down VMs: %s", d.Name, strings.Join(namesOf(d.runningVMs()), ", "))),
		when(t.Direction == "download", invalid("~ The simulator keeps no image data to download.")),
	); err != nil {
		return err
	}
	d.status, d.busy = locked, conflict("~ Disk %s is being transferred.", d.Name)
	c.transfers.add(t)
	c.advance(t, func() {
		if c.doomed {
			c.abort(t, "cancelled_system")
		} else {
			c.beginTransfer(t)
		}
	})
	return c.created(t.render(c))
}

// advance runs a step unless the transfer has left its present phase by then.
func (c *call) advance(t *transfer, step func()) {
	phase := t.phase
	c.later(func() {
		if t.phase == phase {
			step()
		}
	})
}

func (e *Engine) beginTransfer(t *transfer) {
	t.phase, t.upload.active = transferring, time.Now()
	e.watchInactivity(t)
}

// watchInactivity is no pending task: an engine with an open transfer is idle.
func (e *Engine) watchInactivity(t *transfer) {
	if t.Timeout <= 0 || t.phase != transferring || e.stopped {
		return
	}
	left := time.Duration(t.Timeout)*time.Second - time.Since(t.upload.active)
	if left <= 0 {
		e.timeOut(t)
		return
	}
	time.AfterFunc(left, func() {
		defer e.lock()()
		e.watchInactivity(t)
	})
}

func (e *Engine) timeOut(t *transfer) {
	if t.Policy == "cancel" {
		e.internalCall().abort(t, "cancelled_system")
	} else {
		t.phase = "paused_system"
	}
}

// ExpireTransfers lets the inactivity timeout of every transfer that has one pass now.
func (e *Engine) ExpireTransfers() {
	defer e.lock()()
	for _, t := range e.transfers {
		if t.phase == transferring && t.Timeout > 0 {
			e.timeOut(t)
		}
	}
}

// abort ends an upload, and that deletes its disk.
func (c *call) abort(t *transfer, phase string) {
	outcome := "failure"
	if t.phase = phase; phase == "cancelled_user" {
		outcome = "cleanup"
	}
	c.later(func() {
		t.phase, t.disk.status = "finalizing_"+outcome, illegal
		c.later(func() {
			c.alert(1034, t.disk, "Image Upload with disk %s failed.")
			c.forgetDisk(t.disk)
			t.phase = "finished_failure"
		})
	})
}

// steer returns the handler of an action, which succeeds even for an unknown transfer.
func steer(action func(*call, *transfer) error) handler {
	return func(c *call) error {
		if t := c.transfers[c.ids[0]]; t != nil {
			if err := action(c, t); err != nil {
				return err
			}
		}
		return c.complete()
	}
}

func (c *call) finalizeTransfer(t *transfer) error {
	if !t.open() && !t.paused() {
		return nil
	}
	t.phase = "finalizing_success"
	c.advance(t, func() {
		if c.doomed || !t.verify() {
			c.abort(t, "finalizing_failure")
			return
		}
		t.phase, t.disk.status, t.disk.busy, t.disk.content = "finished_success", ready, nil, t.upload.content()
	})
	return nil
}

func (c *call) cancelTransfer(t *transfer) error {
	if t.open() || t.paused() {
		c.abort(t, "cancelled_user")
	}
	return nil
}

func (c *call) pauseTransfer(t *transfer) error {
	if t.open() {
		t.phase = "paused_user"
	}
	return nil
}

func (c *call) resumeTransfer(t *transfer) error {
	if !t.paused() {
		return conflict("Cannot resume image transfer as it's not in a paused state.")
	}
	t.phase = "resuming"
	c.advance(t, func() { c.beginTransfer(t) })
	return nil
}

// Transfer is a copy of what the engine holds about an image transfer.
type Transfer struct {
	ID, DiskID, Phase, Ticket, TimeoutPolicy string
	InactivityTimeout                        time.Duration
	Received                                 Content
}

// Transfers returns all transfers, ended ones included.
func (e *Engine) Transfers() (transfers []Transfer) {
	defer e.lock()()
	for _, t := range e.transfers.all() {
		transfers = append(transfers, Transfer{t.id, t.disk.id, t.phase, t.ticket, t.Policy, time.Duration(t.Timeout) * time.Second, t.upload.content()})
	}
	return transfers
}
