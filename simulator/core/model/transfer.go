package model

import (
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

type Transfer struct {
	Object
	Disk   *Disk
	Ticket string
	Phase  string
	Upload Upload

	Direction string `api:"direction" enum:"upload download"`
	Format    string `api:"format,omitempty" enum:"cow raw"`
	Timeout   int64  `api:"inactivity_timeout"` // seconds; 0 is none
	Policy    string `api:"timeout_policy" enum:"legacy pause cancel"`
}

const (
	Initializing = "initializing"
	Transferring = "transferring"
)

func (t *Transfer) Paused() bool { return strings.HasPrefix(t.Phase, "paused") }

func (t *Transfer) Open() bool { return t.Phase == Initializing || t.Phase == Transferring }

func (t *Transfer) Ended() bool { return strings.HasPrefix(t.Phase, "finished") }

func (t *Transfer) Render(c *Caller) *wire.Element {
	e := t.Ref("image_transfer").Add(t.Actions("cancel", "extend", "finalize", "pause", "resume")).Fill(t).Remove("description", "comment").
		Set("phase", t.Phase).Set("image/@id", t.Disk.ID).Add(c.Hosts[IDs.Host1].Ref("host"))
	if url := "https://" + c.Authority + ImagePath + t.Ticket; !t.Ended() {
		e.Set("proxy_url", url).Set("transfer_url", url)
	}
	return e
}
