package storage

import (
	"cmp"
	"fmt"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

func attachmentsOf(v *model.VM) []*model.Attachment { return v.Attachments }

// checkAttachment validates how v is to have the disk d.
func checkAttachment(v *model.VM, d *model.Disk, s *model.AttachmentSettings) error {
	if boot := pick.First(v.Attachments, func(a *model.Attachment) bool { return a.Bootable && a.Disk != d }); boot != nil && s.Bootable {
		return fault.Conflict("~ Disk %s in VM %s is already marked as boot.", boot.Disk.Name, v.Name)
	}
	wrongChipset := s.Interface == "ide" && v.Config.Q35() || s.Interface == "sata" && !v.Config.Q35()
	return cmp.Or(
		fault.When(s.Interface == "", fault.Invalid("Interface is required")),
		fault.When(s.Interface == "spapr_vscsi" || wrongChipset, errInterface(v)),
		fault.When(s.Interface == "virtio_scsi" && !v.Config.VirtioSCSI, fault.Conflict("~ VirtIO-SCSI is disabled for the VM")),
		fault.When(s.ReadOnly && (s.Interface == "ide" || s.Interface == "sata"),
			fault.Invalid("~ %s disks can't be read-only.", strings.ToUpper(s.Interface))),
		fault.When(s.PassDiscard && s.Interface == "virtio",
			fault.Invalid("~ Enable discard for %s is supported only by VirtIO-SCSI and IDE disk interfaces.", d.Name)),
	)
}

func errInterface(v *model.VM) error {
	return fault.Invalid("Cannot ^: The disk interface is not supported by the VM OS: %s.", v.Config.OS().Entry().Title)
}

// checkPlug validates plugging or unplugging, which is hot unless v is down.
func checkPlug(c *rest.Call, v *model.VM, d *model.Disk, diskInterface string) error {
	return cmp.Or(v.NeedStatus(model.VMUp, model.VMDown, model.VMPaused), fault.When(!v.Is(model.VMDown), cmp.Or(
		fault.When(diskInterface == "ide",
			fault.Invalid("Cannot %s %s to %s. Hot plugging a disk to an IDE interface is not supported.",
				c.Action(), d.Name, v.Name)),
		fault.When(diskInterface == "sata", errInterface(v)),
	)))
}

// addAttachment, like a detach, does not ask for the VM's lock unless it makes the disk.
func addAttachment(c *rest.Call, v *model.VM) error {
	id := c.Body.Get("disk/@id")
	settings := model.AttachmentSettings{Active: id == "" && v.Is(model.VMDown)}
	if err := cmp.Or(c.Require("DiskAttachment", "disk"), rest.Merge(c.Body, &settings)); err != nil {
		return err
	}
	if id == "" {
		return attachNewDisk(c, v, settings)
	}
	d := c.Disks[id]
	if d == nil {
		return errNoSuchDisk
	}
	if err := cmp.Or(
		c.Need(model.AttachDisk, d),
		fault.When(d.ContentType == "iso", errISO),
		CheckUnlocked(d),
		fault.When(d.Status == model.Illegal,
			fault.Invalid("~ Disk is in an illegal state. Disks in an illegal state can only be deleted.")),
		fault.When(d.OfTemplate() || d.ContentType != "data", fault.Invalid("~ The operation is not supported for this disk.")),
		fault.When(model.ByID(v.Attachments, id) != nil, fault.Conflict("~ The disk is already attached to VM.")),
		fault.When(!d.Shareable && len(d.Attachments) > 0, fault.Conflict("~ The disk is not shareable and is already attached to a VM.")),
		fault.When(!d.Reaches(v), fault.Conflict("~ The target Data Center does not contain the Virtual Disk.")),
		v.NeedStatus(model.VMUp, model.VMDown, model.VMPaused),
		checkAttachment(v, d, &settings),
		fault.When(settings.Interface == "virtio", v.CheckSlots(&v.Config, 1)),
		fault.When(settings.Active, checkPlug(c, v, d, settings.Interface)),
	); err != nil {
		return err
	}
	return c.Created(model.Attach(&v.Machine, v, d, settings).Render(c.Caller))
}

func attachNewDisk(c *rest.Call, v *model.VM, settings model.AttachmentSettings) error {
	c.Operation = "add Virtual Disk"
	d, err := planDisk(c, c.Body.Find("disk"), fmt.Sprint(v.Name, "_Disk", len(v.Attachments)+1))
	if err := cmp.Or(v.Busy, err); err != nil {
		return err
	}
	if err := cmp.Or(v.NeedStatus(model.VMUp, model.VMDown, model.VMPaused), checkAttachment(v, d, &settings),
		fault.When(!d.Reaches(v), fault.Conflict("~ The target Data Center does not contain the Virtual Machine.")),
	); err != nil {
		return err
	}
	a := model.Attach(&v.Machine, v, d, settings)
	a.Active = settings.Active && v.Is(model.VMDown)
	allocate(c, d, func() {
		if settings.Active && !a.Active && (checkPlug(c, v, d, a.Interface) != nil || c.Guest(v).IgnoresHotPlug) {
			c.Alert(2001, d, "Failed to plug disk %s.")
		} else {
			a.Active = settings.Active
		}
	})
	return c.Created(a.Render(c.Caller))
}

// updateAttachment plugs first, and that stays if the disk's update is refused.
func updateAttachment(c *rest.Call, v *model.VM, a *model.Attachment) error {
	wanted := a.AttachmentSettings
	if err := cmp.Or(rest.Merge(c.Body, &wanted), v.Busy); err != nil {
		return err
	}
	if wanted.Active != a.Active {
		c.Operation = map[bool]string{true: "hot plug", false: "hot unplug"}[wanted.Active] + " Virtual Disk"
		if err := cmp.Or(CheckUnlocked(a.Disk), checkPlug(c, v, a.Disk, a.Interface)); err != nil {
			return err
		}
		a.Active, c.Operation = wanted.Active, "edit Virtual Disk"
	}
	// Discard is stored at any time, though a running guest does not get it.
	cold := wanted
	cold.PassDiscard = a.PassDiscard
	if err := cmp.Or(c.Need(model.EditDiskProperties, a.Disk), fault.When(wanted != a.AttachmentSettings, cmp.Or(
		fault.When(cold != a.AttachmentSettings && a.Active && !v.Is(model.VMDown), fault.ErrVMNotDown),
		checkAttachment(v, a.Disk, &wanted)),
	)); err != nil {
		return err
	}
	if err := editDisk(c, a.Disk, c.Body.Find("disk"), func() { a.AttachmentSettings = wanted }); err != nil {
		return err
	}
	return rest.Show(c, a)
}

func removeAttachment(c *rest.Call, v *model.VM) error {
	if !c.Flag("detach_only", "", true) {
		c.Operation = "remove Virtual Disk"
		d := c.Disks[c.IDs[1]]
		if d == nil {
			return errNoSuchDisk
		}
		if err := c.Need(model.DeleteDisk, d); err != nil {
			return err
		}
		return removeDisk(c, d)
	}
	a := model.ByID(v.Attachments, c.IDs[1])
	if err := cmp.Or(v.NeedStatus(model.VMUp, model.VMDown),
		fault.When(a == nil, fault.Invalid("~ The specified disk is not attached to the VM ${VmName}., %s", v.Name)),
	); err != nil {
		return err
	}
	if err := cmp.Or(fault.When(a.Active, checkPlug(c, v, a.Disk, a.Interface)),
		fault.When(a.Disk.InSnapshot(), errDiskInSnapshot)); err != nil {
		return err
	}
	a.Detach()
	return c.Complete()
}

var errDiskInSnapshot = fault.Conflict("~ The disk is already configured in a snapshot. " +
	"In order to detach it, remove the disk's snapshots.")
