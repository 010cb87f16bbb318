package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

var (
	errISO       = conflict("~ The operation is not supported for ISO disks.")
	errLUNLocked = conflict("Cannot ^: The following disks are locked: ${diskAliases}. " +
		"Please try again in a few minutes.")
)

func (c *call) addDisk() error {
	d, err := c.planDisk(c.body, "_Disk1")
	if err != nil {
		return err
	}
	c.allocate(d, func() {})
	return c.created(d.render(c))
}

// planDisk returns the disk that a request describes, validated and not yet stored.
func (c *call) planDisk(request *wire.Element, defaultAlias string) (*disk, error) {
	d := c.newDisk(request.ID, "")
	if err := d.mergeRequest(request); err != nil {
		return nil, err
	}
	d.Name, d.lunID = cmp.Or(d.Name, defaultAlias), request.Get("lun_storage/logical_units/logical_unit/@id")
	if twin := c.disks[d.id]; twin != nil {
		return nil, conflict("~ The selected disk ID: %s is already used by the following existing disk: %s.", d.id, twin.Name)
	}
	if d.lunID != "" {
		d.quota = nil
		users := c.disks.where(func(other *disk) bool { return other.lunID == d.lunID })
		return d, cmp.Or(c.need(createDisk, system), when(users != nil, conflict("~ The provided lun is used by another disk.")))
	}
	d.initialSize, _ = strconv.ParseInt(request.Get("initial_size"), 10, 64) // it is optional
	if err := cmp.Or(c.requireIn(request, "Disk", "provisioned_size", "format"), c.place(d, request)); err != nil {
		return nil, err
	}
	return d, cmp.Or(c.need(createDisk, d.domain),
		when(d.Size <= 0, invalid("~ Disk's provisioned size has to be greater than 0.")),
		d.checkOn(d.domain), c.checkSpace(d.domain, d.actualSize()), c.checkStorageQuota(d))
}

// allocate stores a disk and makes its volume. If that fails the disk disappears.
func (c *call) allocate(d *disk, then func()) {
	c.startJob(d.Name)
	c.grantCreator(IDs.DiskOperator, c.disks.add(d))
	if d.lunID != "" {
		then()
		return
	}
	d.status = locked
	c.later(func() {
		if c.doomed {
			c.alert(2022, d, "Add-Disk operation failed to complete for disk %s.")
			c.forgetDisk(d)
			return
		}
		d.roundSize()
		d.status = ready
		c.note(2021, d, "The disk '%s' was successfully added.")
		then()
	})
}

func (c *call) updateDisk(d *disk) error {
	if err := c.editDisk(d, c.body, func() {}); err != nil {
		return err
	}
	return show(c, d)
}

// editDisk is the engine's update command: even a rename lands only later.
func (c *call) editDisk(d *disk, request *wire.Element, also func()) error {
	wanted := *d
	if err := cmp.Or(wanted.mergeRequest(request), wanted.checkFields()); err != nil {
		return err
	}
	wanted.Format, wanted.Sparse, wanted.ContentType = d.Format, d.Sparse, d.ContentType
	for _, a := range d.attachments {
		if a.vm != nil && a.Active && a.vm.checkLockShared() != nil {
			return a.vm.busy
		}
	}
	if err := cmp.Or(when(d.ContentType == "iso", errISO), checkUnlocked(d), when(d.lunID == "", c.assign(&wanted, request))); err != nil {
		return err
	}
	if err := cmp.Or(d.checkChange(&wanted.DiskSettings), wanted.checkLimits(d.domain), c.checkGrowth(d, &wanted), c.checkStorageQuota(&wanted)); err != nil {
		return err
	}
	c.startJob(d.Name)
	// A direct LUN has no status, so only the job and this refusal show that the update still runs.
	c.lockDisk(d, when(d.lunID != "", errLUNLocked), func() {
		d.object, d.DiskSettings, d.profile, d.quota = wanted.object, wanted.DiskSettings, wanted.profile, wanted.quota
		if also(); d.domain != nil {
			d.roundSize()
		}
	})
	return nil
}

func (d *disk) checkChange(wanted *DiskSettings) error {
	cold := wanted.Shareable != d.Shareable || wanted.PropagateErrors != d.PropagateErrors
	return cmp.Or(
		when(wanted.Size < d.Size, invalid("~ New disk size must be larger than the current disk size.")),
		when(wanted.Backup == "incremental" && d.Format == "raw", invalid("~ Incremental backup is not supported for RAW format disks.")),
		when(cold && d.runningVMs() != nil, errVMNotDown),
		when(wanted.Shareable && !d.Shareable && (d.parent != nil || d.inSnapshot()),
			conflict("~ Disk cannot be shareable if it depends on a snapshot. In order to share it, remove the disk's snapshots.")),
		when(!wanted.Shareable && len(d.attachments) > 1, conflict("~ Disk is shared between VMs and cannot be made unshareable. "+
			"Detach the disk from the rest of the VMs it is attached to and then update the disk to be unshareable.")),
	)
}

func (c *call) checkGrowth(d, wanted *disk) error {
	if wanted.Size <= d.Size || d.domain == nil {
		return nil
	}
	for _, a := range d.attachments {
		if a.vm == nil {
			return invalid("~ Template disks cannot be resized.")
		}
		if err := cmp.Or(when(a.ReadOnly, conflict("~ Read-only disk cannot be resized.")), when(a.Active, a.vm.needStatus(up, down, suspended))); err != nil {
			return err
		}
	}
	return c.checkSpace(d.domain, wanted.actualSize()-d.actualSize())
}

// relocated returns d as it would be on the domain that the action names.
func (c *call) relocated(d *disk) (*disk, error) {
	if err := cmp.Or(c.require("Action", "storage_domain.id|name"), d.checkImage()); err != nil {
		return nil, err
	}
	target, err := c.domains.referenced(c.body.Find("storage_domain"))
	switch {
	case err != nil && c.body.Has("storage_domain/@id"):
		return nil, errNoSuchDomain
	case err != nil:
		return nil, entityNotFound("Storage: name=" + c.body.Get("storage_domain/name"))
	case target.dataCenter != d.domain.dataCenter:
		return nil, errValidation
	}
	moved := *d
	if err := cmp.Or(when(d.status == locked, errMoving(d)), c.place(&moved, c.body)); err != nil {
		return nil, err
	}
	if moved.domain.block && d.Format == "raw" && d.Sparse {
		moved.Format = "cow"
	}
	return &moved, cmp.Or(c.need(createDisk, moved.domain), c.checkSpace(moved.domain, d.actualSize()))
}

func errMoving(d *disk) error { return conflict("~ Disk %s is being moved or copied.", d.Name) }

var errSameDomain = invalid("~ The source and target storage domains are the same.")

func (c *call) moveDisk(d *disk) error {
	moved, err := c.relocated(d)
	if err != nil {
		return err
	}
	for _, v := range d.runningVMs() {
		err = cmp.Or(err, v.busy, v.needStatus(up, paused), when(v.statelessSnapshot() != nil, errRunsStateless))
	}
	if err := cmp.Or(when(moved.domain == d.domain, errSameDomain),
		when(d.ofTemplate(), invalid("~ The following disk(s) are not attached to any VM: %s.", d.Name)),
		when(d.parent != nil && !d.parent.isOn(moved.domain), errTemplateAbsent), err, c.checkStorageQuota(moved),
	); err != nil {
		return err
	}
	c.startJob(d.Name)
	c.lockDisk(d, errMoving(d), func() {
		d.domain, d.profile, d.quota, d.Format = moved.domain, moved.profile, moved.quota, moved.Format
		// A live migration still has its snapshot to merge when the disk is ok again.
		for _, v := range d.runningVMs() {
			c.hold(v, errSnapshotBusy, func() {})
		}
	})
	return c.complete()
}

func (c *call) copyDisk(d *disk) error {
	moved, err := c.relocated(d)
	if err != nil {
		return err
	}
	twin := moved.copy()
	twin.Name = cmp.Or(c.body.Get("disk/alias"), c.body.Get("disk/name"), d.Name)
	if err := cmp.Or(when(d.ofTemplate() && d.isOn(moved.domain), errSameDomain), when(d.runningVMs() != nil, errVMNotDown), c.checkStorageQuota(twin)); err != nil {
		return err
	}
	if d.ofTemplate() {
		c.startJob(d.Name)
		c.lockDisk(d, errMoving(d), func() { d.copies = append(d.copies, moved.domain) })
	} else {
		c.lockDisk(d, errMoving(d), func() {})
		c.allocate(twin, func() {})
	}
	return c.complete()
}

func (c *call) convertDisk(d *disk) error {
	wanted := d.DiskSettings
	if err := cmp.Or(merge(c.body.Find("disk"), &wanted), checkUnlocked(d), when(d.runningVMs() != nil, errVMNotDown), d.checkImage()); err != nil {
		return err
	}
	if err := wanted.checkOn(d.domain); err != nil {
		return err
	}
	c.startJob(d.Name)
	c.lockDisk(d, conflict("~ Disk %s is being converted.", d.Name), func() { d.Format, d.Sparse = wanted.Format, wanted.Sparse })
	return c.complete()
}

// removeDisk does not spare a disk that a stopped VM has attached.
func (c *call) removeDisk(d *disk) error {
	var players []string
	if d.ContentType == "iso" {
		players = slices.Concat(
			namesOf(c.vms.where(func(v *vm) bool { return v.config.CDROM == d.id || v.run.cdrom == d.id })),
			namesOf(c.templates.where(func(t *template) bool { return t.config.CDROM == d.id })))
	}
	if err := cmp.Or(d.busy, when(d.status == locked, errRelatedBusy),
		when(d.ContentType == "ovf_store", conflict("~ The operation can be performed only for OVF disks that are in ILLEGAL status.")),
		when(d.ofTemplate(), invalid("~ A storage domain must be specified when deleting one of a template's disk's copies.")),
		when(d.runningVMs() != nil, errVMNotDown),
		when(len(players) > 0, conflict("~ The disk is an ISO disk attached as CDROM to the following VMs/Templates: %s.", strings.Join(players, ", "))),
	); err != nil {
		return err
	}
	c.startJob(d.Name)
	c.destroyDisk(d)
	return c.complete()
}

// destroyDisk leaves a disk that it cannot remove illegal.
func (c *call) destroyDisk(d *disk) {
	if d.lunID != "" {
		c.forgetDisk(d)
		return
	}
	d.status, d.busy = locked, nil
	c.later(func() {
		if d.status = illegal; c.doomed {
			c.alert(172, d, "Disk %s could not be removed.")
		} else {
			c.forgetDisk(d)
		}
	})
}

func (e *Engine) forgetDisk(d *disk) {
	for _, v := range d.vms() {
		for _, s := range v.snapshots {
			s.images = filter(s.images, func(i image) bool { return i.disk != d })
		}
	}
	for _, a := range d.attachments {
		a.unlink()
	}
	delete(e.disks, d.id)
	delete(e.grants, d.id)
}
