package storage

import (
	"cmp"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
	"terraform-provider-zvirt/simulator/wire"
)

func updateDisk(c *rest.Call, d *model.Disk) error {
	if err := editDisk(c, d, c.Body, func() {}); err != nil {
		return err
	}
	return rest.Show(c, d)
}

// editDisk is the engine's update command: even a rename lands only later.
func editDisk(c *rest.Call, d *model.Disk, request *wire.Element, also func()) error {
	wanted := *d
	if err := cmp.Or(mergeDisk(&wanted, request), checkFields(&wanted)); err != nil {
		return err
	}
	wanted.Format, wanted.Sparse, wanted.ContentType = d.Format, d.Sparse, d.ContentType
	for _, a := range d.Attachments {
		if a.VM != nil && a.Active && a.VM.CheckLockShared() != nil {
			return a.VM.Busy
		}
	}
	if err := cmp.Or(
		fault.When(d.ContentType == "iso", errISO),
		CheckUnlocked(d),
		fault.When(d.LUNID == "", assignQuotaAndProfile(c, &wanted, request)),
	); err != nil {
		return err
	}
	if err := cmp.Or(
		checkChange(d, &wanted.DiskSettings),
		checkLimits(&wanted.DiskSettings, d.Domain),
		checkGrowth(c, d, &wanted),
		access.CheckStorageQuota(c, &wanted),
	); err != nil {
		return err
	}
	c.StartJob(d.Name)
	// A direct LUN has no status, so only the job and this refusal show that the update still runs.
	lockDisk(c, d, fault.When(d.LUNID != "", errLUNLocked), func() {
		d.Object, d.DiskSettings, d.Profile, d.Quota = wanted.Object, wanted.DiskSettings, wanted.Profile, wanted.Quota
		if also(); d.Domain != nil {
			roundSize(d)
		}
	})
	return nil
}

func checkChange(d *model.Disk, wanted *model.DiskSettings) error {
	cold := wanted.Shareable != d.Shareable || wanted.PropagateErrors != d.PropagateErrors || wanted.SGIO != d.SGIO
	return cmp.Or(
		fault.When(wanted.Size < d.Size, fault.Invalid("~ New disk size must be larger than the current disk size.")),
		fault.When(wanted.Backup == "incremental" && d.Format == "raw",
			fault.Invalid("~ Incremental backup is not supported for RAW format disks.")),
		fault.When(cold && d.RunningVMs() != nil, fault.ErrVMNotDown),
		fault.When(wanted.Shareable && !d.Shareable && (d.Parent != nil || d.InSnapshot()),
			fault.Conflict("~ Disk cannot be shareable if it depends on a snapshot. In order to share it, remove the disk's snapshots.")),
		fault.When(!wanted.Shareable && len(d.Attachments) > 1,
			fault.Conflict("~ Disk is shared between VMs and cannot be made unshareable. "+
				"Detach the disk from the rest of the VMs it is attached to and then update the disk to be unshareable.")),
	)
}

func checkGrowth(c *rest.Call, d, wanted *model.Disk) error {
	if wanted.Size <= d.Size || d.Domain == nil {
		return nil
	}
	for _, a := range d.Attachments {
		if a.VM == nil {
			return fault.Invalid("~ Template disks cannot be resized.")
		}
		if err := cmp.Or(
			fault.When(a.ReadOnly, fault.Conflict("~ Read-only disk cannot be resized.")),
			fault.When(a.Active, a.VM.NeedStatus(model.VMUp, model.VMDown, model.VMSuspended)),
		); err != nil {
			return err
		}
	}
	return site.CheckSpace(c.Store, d.Domain, wanted.ActualSize()-d.ActualSize())
}
