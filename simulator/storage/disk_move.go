package storage

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
)

// relocated returns d as it would be on the domain that the action names.
func relocated(c *rest.Call, d *model.Disk) (*model.Disk, error) {
	if err := cmp.Or(c.Require("Action", "storage_domain.id|name"), checkImage(d)); err != nil {
		return nil, err
	}
	target, err := c.StorageDomains.Referenced(c.Body.Find("storage_domain"))
	switch {
	case err != nil && c.Body.Has("storage_domain/@id"):
		return nil, fault.ErrNoSuchDomain
	case err != nil:
		return nil, fault.EntityNotFound("Storage: name=" + c.Body.Get("storage_domain/name"))
	case target.DataCenter != d.Domain.DataCenter:
		return nil, fault.ErrValidation
	}
	moved := *d
	if err := cmp.Or(fault.When(d.Status == model.Locked, errMoving(d)), placeDisk(c, &moved, c.Body)); err != nil {
		return nil, err
	}
	if moved.Domain.IsBlock() && d.Format == "raw" && d.Sparse {
		moved.Format = "cow"
	}
	return &moved, cmp.Or(c.Need(model.CreateDisk, moved.Domain), site.CheckSpace(c.Store, moved.Domain, d.ActualSize()))
}

func errMoving(d *model.Disk) error {
	return fault.Conflict("~ Disk %s is being moved or copied.", d.Name)
}

var errSameDomain = fault.Invalid("~ The source and target storage domains are the same.")

func moveDisk(c *rest.Call, d *model.Disk) error {
	moved, err := relocated(c, d)
	if err != nil {
		return err
	}
	for _, v := range d.RunningVMs() {
		err = cmp.Or(
			err,
			v.Busy,
			fault.When(!v.Is(model.VMUp, model.VMPaused), fault.Conflict("~ The Virtual Machine should be either in Up or Paused status.")),
			fault.When(d.Shareable, fault.Conflict("Cannot move a shareable Virtual Disk (%s). This operation is not supported.", d.Name)),
			fault.When(v.StatelessSnapshot() != nil, fault.ErrRunsStateless),
		)
	}
	if err := cmp.Or(fault.When(moved.Domain == d.Domain, errSameDomain),
		fault.When(d.OfTemplate(), fault.Invalid("~ The following disk(s) are not attached to any VM: %s.", d.Name)),
		fault.When(d.Parent != nil && !d.Parent.IsOn(moved.Domain), errTemplateAbsent), err, access.CheckStorageQuota(c, moved),
	); err != nil {
		return err
	}
	c.StartJob(d.Name)
	live := d.RunningVMs()
	lockDisk(c, d, errMoving(d), func() {
		if slices.ContainsFunc(live, func(v *model.VM) bool { return v.Is(model.VMPoweringDown, model.VMDown) }) {
			c.Doomed = true
			c.Alert(2011, d, "User "+c.User.Login()+" has failed to move disk %s to domain "+rest.Verbatim(moved.Domain.Name)+".")
			return
		}
		d.Domain, d.Profile, d.Quota, d.Format = moved.Domain, moved.Profile, moved.Quota, moved.Format
		// A live migration still has its snapshot to merge when the disk is ok again.
		for _, v := range d.RunningVMs() {
			c.Hold(v, fault.ErrSnapshotBusy, func() {})
		}
	})
	return c.Complete()
}

func copyDisk(c *rest.Call, d *model.Disk) error {
	moved, err := relocated(c, d)
	if err != nil {
		return err
	}
	twin := moved.Copy()
	twin.Name = cmp.Or(c.Body.Get("disk/alias"), c.Body.Get("disk/name"), d.Name)
	if err := cmp.Or(
		fault.When(d.OfTemplate() && d.IsOn(moved.Domain), fault.Conflict("~ One of the Template Images already exists.")),
		fault.When(d.RunningVMs() != nil, fault.ErrVMNotDown),
		access.CheckStorageQuota(c, twin),
	); err != nil {
		return err
	}
	if d.OfTemplate() {
		c.StartJob(d.Name)
		d.Copies = append(d.Copies, moved.Domain) // it is listed from the start
		d.Status, d.Busy = model.Locked, errMoving(d)
		c.Later(func() {
			if d.Status, d.Busy = model.Ready, nil; c.Doomed {
				c.Alert(2009, d, "Failed to copy template disk %s.")
				d.Copies = pick.Without(d.Copies, moved.Domain)
			}
		})
	} else {
		lockDisk(c, d, errMoving(d), func() {})
		allocate(c, twin, func() {})
	}
	return c.Complete()
}

// RemoveCopy takes a template's disk off the domain that the query names.
func RemoveCopy(c *rest.Call, d *model.Disk) error {
	on := c.StorageDomains[c.Parameter("storage_domain")]
	var users []string
	for _, layer := range c.Disks.Where(func(layer *model.Disk) bool { return layer.Parent == d && layer.Domain == on }) {
		users = append(users, layer.OwnerNames()...)
	}
	if err := cmp.Or(d.Busy, fault.When(!d.IsOn(on), fault.Invalid("~ The disk is not on that storage domain.")),
		fault.When(len(d.Copies) == 0, fault.Conflict("~ The image is the only remaining copy of a Template disk.")),
		fault.When(users != nil,
			fault.Conflict("Cannot delete Template. Template is being used by the following VMs: %s.", strings.Join(users, ","))),
	); err != nil {
		return err
	}
	c.StartJob(d.Name)
	lockDisk(c, d, fault.ErrRelatedBusy, func() {
		left := pick.Without(append([]*model.StorageDomain{d.Domain}, d.Copies...), on)
		if d.Domain, d.Copies = left[0], left[1:]; d.Profile.Domain != d.Domain {
			d.Profile = d.Domain.Profiles[0]
		}
	})
	return c.Complete()
}

func convertDisk(c *rest.Call, d *model.Disk) error {
	wanted := d.DiskSettings
	if err := cmp.Or(
		rest.Merge(c.Body.Find("disk"), &wanted),
		CheckUnlocked(d),
		fault.When(d.RunningVMs() != nil, fault.ErrVMNotDown),
		checkImage(d),
	); err != nil {
		return err
	}
	if err := checkConfiguration(&wanted, d.Domain); err != nil {
		return err
	}
	c.StartJob(d.Name)
	lockDisk(c, d, fault.Conflict("~ Disk %s is being converted.", d.Name), func() { d.Format, d.Sparse = wanted.Format, wanted.Sparse })
	return c.Complete()
}
