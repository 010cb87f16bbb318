package model

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

// AttachmentSettings say how a VM has a disk.
type AttachmentSettings struct {
	Active              bool   `api:"active"`
	Bootable            bool   `api:"bootable"`
	Interface           string `api:"interface" enum:"virtio virtio_scsi ide sata spapr_vscsi"`
	PassDiscard         bool   `api:"pass_discard"`
	ReadOnly            bool   `api:"read_only"`
	UsesSCSIReservation bool   `api:"uses_scsi_reservation"`
}

// Attachment has the id of its disk.
type Attachment struct {
	Object
	AttachmentSettings
	owner *Machine
	VM    *VM // nil in a template
	Disk  *Disk
}

// Attach gives a disk to a VM, or to a template if v is nil.
func Attach(owner *Machine, v *VM, d *Disk, settings AttachmentSettings) *Attachment {
	a := &Attachment{NewObject(owner.Path()+"/diskattachments", d.ID, ""), settings, owner, v, d}
	owner.Attachments, d.Attachments = append(owner.Attachments, a), append(d.Attachments, a)
	return a
}

func (a *Attachment) Detach() {
	a.owner.Attachments, a.Disk.Attachments = pick.Without(a.owner.Attachments, a), pick.Without(a.Disk.Attachments, a)
}

func (a *Attachment) Render(c *Caller) *wire.Element {
	e := a.Ref("disk_attachment").Fill(&a.AttachmentSettings)
	if a.VM != nil && a.Active && c.AgentRuns(a.VM) {
		e.Set("logical_name", fmt.Sprintf("/dev/sd%c", 'a'+slices.Index(a.owner.Attachments, a)%26))
	}
	return e.Add(a.Disk.Ref("disk"), a.owner.Ref(a.owner.kind))
}
