package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

// attachment has the id of its disk.
type attachment struct {
	object
	AttachmentSettings
	owner *machine
	vm    *vm // nil in a template
	disk  *disk
}

func attachmentsOf(v *vm) []*attachment { return v.attachments }

func link(owner *machine, v *vm, d *disk, settings AttachmentSettings) *attachment {
	a := &attachment{newObject(owner.path()+"/diskattachments", d.id, ""), settings, owner, v, d}
	owner.attachments, d.attachments = append(owner.attachments, a), append(d.attachments, a)
	return a
}

func (a *attachment) unlink() {
	a.owner.attachments, a.disk.attachments = without(a.owner.attachments, a), without(a.disk.attachments, a)
}

func (a *attachment) render(c *call) *wire.Element {
	e := a.ref("disk_attachment").Fill(&a.AttachmentSettings)
	if a.vm != nil && a.Active && c.agentRuns(a.vm) {
		e.Set("logical_name", fmt.Sprintf("/dev/sd%c", 'a'+slices.Index(a.owner.attachments, a)%26))
	}
	return e.Add(a.disk.ref("disk"), a.owner.ref(a.owner.kind))
}

// checkAttachment validates how v is to have the disk d.
func (v *vm) checkAttachment(d *disk, s *AttachmentSettings) error {
	if boot := first(v.attachments, func(a *attachment) bool { return a.Bootable && a.disk != d }); boot != nil && s.Bootable {
		return conflict("~ Disk %s in VM %s is already marked as boot.", boot.disk.Name, v.Name)
	}
	return cmp.Or(
		when(s.Interface == "", invalid("Interface is required")),
		when(s.Interface == "spapr_vscsi" || s.Interface == "ide" && v.config.q35() || s.Interface == "sata" && !v.config.q35(), v.errInterface()),
		when(s.Interface == "virtio_scsi" && !v.config.VirtioSCSI, conflict("~ VirtIO-SCSI is disabled for the VM")),
		when(s.ReadOnly && (s.Interface == "ide" || s.Interface == "sata"), invalid("~ %s disks can't be read-only.", strings.ToUpper(s.Interface))),
	)
}

func (v *vm) errInterface() error {
	return invalid("Cannot ^: The disk interface is not supported by the VM OS: %s.", v.config.os().entry().title)
}

// checkPlug validates plugging or unplugging, which is hot unless v is down.
func (c *call) checkPlug(v *vm, d *disk, diskInterface string) error {
	return cmp.Or(v.needStatus(up, down, paused), when(!v.is(down), cmp.Or(
		when(diskInterface == "ide", invalid("Cannot %s %s to %s. Hot plugging a disk to an IDE interface is not supported.", c.action(), d.Name, v.Name)),
		when(diskInterface == "sata", v.errInterface()),
	)))
}

// addAttachment, like a detach, does not ask for the VM's lock unless it makes the disk.
func (c *call) addAttachment(v *vm) error {
	id := c.body.Get("disk/@id")
	settings := AttachmentSettings{Active: id == "" && v.is(down)}
	if err := cmp.Or(c.require("DiskAttachment", "disk"), merge(c.body, &settings)); err != nil {
		return err
	}
	if id == "" {
		return c.attachNewDisk(v, settings)
	}
	d := c.disks[id]
	if d == nil {
		return errNoSuchDisk
	}
	if err := cmp.Or(c.need(attachDisk, d), when(d.ContentType == "iso", errISO), checkUnlocked(d),
		when(d.status == illegal, invalid("~ Disk is in an illegal state. Disks in an illegal state can only be deleted.")),
		when(d.ofTemplate() || d.ContentType != "data", invalid("~ The operation is not supported for this disk.")),
		when(byID(v.attachments, id) != nil, conflict("~ The disk is already attached to VM.")),
		when(!d.Shareable && len(d.attachments) > 0, conflict("~ The disk is not shareable and is already attached to a VM.")),
		when(!d.reaches(v), conflict("~ The target Data Center does not contain the Virtual Disk.")),
		v.needStatus(up, down, paused), v.checkAttachment(d, &settings), when(settings.Interface == "virtio", v.checkSlots(&v.config, 1)),
		when(settings.Active, c.checkPlug(v, d, settings.Interface)),
	); err != nil {
		return err
	}
	return c.created(link(&v.machine, v, d, settings).render(c))
}

func (c *call) attachNewDisk(v *vm, settings AttachmentSettings) error {
	c.route.operation = "add Virtual Disk"
	d, err := c.planDisk(c.body.Find("disk"), fmt.Sprint(v.Name, "_Disk", len(v.attachments)+1))
	if err := cmp.Or(v.busy, err); err != nil {
		return err
	}
	if err := cmp.Or(v.needStatus(up, down, paused), v.checkAttachment(d, &settings),
		when(!d.reaches(v), conflict("~ The target Data Center does not contain the Virtual Machine.")),
	); err != nil {
		return err
	}
	a := link(&v.machine, v, d, settings)
	a.Active = settings.Active && v.is(down)
	c.allocate(d, func() {
		if settings.Active && !a.Active && (c.checkPlug(v, d, a.Interface) != nil || c.guest(v).IgnoresHotPlug) {
			c.alert(2001, d, "Failed to plug disk %s.")
		} else {
			a.Active = settings.Active
		}
	})
	return c.created(a.render(c))
}

// updateAttachment plugs first, and that stays if the disk's update is refused.
func (c *call) updateAttachment(v *vm, a *attachment) error {
	wanted := a.AttachmentSettings
	if err := cmp.Or(merge(c.body, &wanted), v.busy); err != nil {
		return err
	}
	if wanted.Active != a.Active {
		c.route.operation = map[bool]string{true: "hot plug", false: "hot unplug"}[wanted.Active] + " Virtual Disk"
		if err := cmp.Or(checkUnlocked(a.disk), c.checkPlug(v, a.disk, a.Interface)); err != nil {
			return err
		}
		a.Active, c.route.operation = wanted.Active, "edit Virtual Disk"
	}
	if err := cmp.Or(c.need(editDiskProperties, a.disk), when(wanted != a.AttachmentSettings,
		cmp.Or(when(a.Active && !v.is(down), errVMNotDown), v.checkAttachment(a.disk, &wanted)),
	)); err != nil {
		return err
	}
	if err := c.editDisk(a.disk, c.body.Find("disk"), func() { a.AttachmentSettings = wanted }); err != nil {
		return err
	}
	return show(c, a)
}

func (c *call) removeAttachment(v *vm) error {
	if !c.flag("detach_only", "", true) {
		c.route.operation = "remove Virtual Disk"
		d := c.disks[c.ids[1]]
		if d == nil {
			return errNoSuchDisk
		}
		if err := c.need(deleteDisk, d); err != nil {
			return err
		}
		return c.removeDisk(d)
	}
	a := byID(v.attachments, c.ids[1])
	if err := cmp.Or(v.needStatus(up, down),
		when(a == nil, invalid("~ The specified disk is not attached to the VM ${VmName}., %s", v.Name)),
	); err != nil {
		return err
	}
	if err := cmp.Or(when(a.Active, c.checkPlug(v, a.disk, a.Interface)),
		when(a.disk.inSnapshot(), errDiskInSnapshot)); err != nil {
		return err
	}
	a.unlink()
	return c.complete()
}

var errDiskInSnapshot = conflict("~ The disk is already configured in a snapshot. " +
	"In order to detach it, remove the disk's snapshots.")
