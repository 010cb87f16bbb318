package storage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
	"terraform-provider-zvirt/simulator/site"
	"terraform-provider-zvirt/simulator/wire"
)

var diskFields = rest.Searchable(search.Fields[*model.Disk]{
	"id":                rest.IDField[*model.Disk],
	"alias":             rest.One(func(d *model.Disk) string { return d.Name }),
	"status":            rest.One(func(d *model.Disk) string { return d.Status }),
	"disk_content_type": rest.One(func(d *model.Disk) string { return d.ContentType }),
	"disk_type":         rest.One((*model.Disk).StorageType),
	"vm_names":          (*model.Disk).OwnerNames,
})

var (
	errNoSuchDisk = fault.Invalid("~ The specified disk does not exist.")
	errISO        = fault.Conflict("~ The operation is not supported for ISO disks.")
	errLUNLocked  = fault.Conflict("Cannot ^: The following disks are locked: ${diskAliases}. " +
		"Please try again in a few minutes.")
)

func listDisksOn(c *rest.Call, d *model.StorageDomain) error {
	if c.Option("unregistered") {
		return rest.ShowEach(c, "disks", d.UnregisteredDisks, func(o model.Object) *wire.Element { return o.Ref("disk") })
	}
	return rest.ShowFound(c, "disks", c.DisksOn(d), nil)
}

func addDisk(c *rest.Call) error {
	// The engine takes no lock on a chosen id, and this request found it free when it arrived.
	if twin := c.Disks[c.Body.ID]; twin != nil && !c.Arrived.IsZero() && twin.Added.After(c.Arrived) {
		twin.Doubled, twin.Status = true, model.Locked
		return fault.Invalid("Internal Engine Error")
	}
	d, err := planDisk(c, c.Body, "_Disk1")
	if err != nil {
		return err
	}
	allocate(c, d, func() {})
	return c.Created(d.Render(c.Caller))
}

// planDisk returns the disk that a request describes, validated and not yet stored.
func planDisk(c *rest.Call, request *wire.Element, defaultAlias string) (*model.Disk, error) {
	d := model.NewDisk(request.ID, "")
	if err := mergeDisk(d, request); err != nil {
		return nil, err
	}
	d.Name, d.LUNID = cmp.Or(d.Name, defaultAlias), request.Get("lun_storage/logical_units/logical_unit/@id")
	if twin := c.Disks[d.ID]; twin != nil {
		return nil, fault.Conflict("~ The selected disk ID: %s is already used by the following existing disk: %s.", d.ID, twin.Name)
	}
	if d.LUNID != "" {
		d.Quota = nil
		users := c.Disks.Where(func(other *model.Disk) bool { return other.LUNID == d.LUNID })
		return d, cmp.Or(
			c.Need(model.CreateDisk, model.System),
			fault.When(users != nil, fault.Conflict("~ The provided lun is used by another disk.")),
			checkLUNIsSeen(c, request, d.LUNID),
		)
	}
	d.InitialSize, _ = strconv.ParseInt(request.Get("initial_size"), 10, 64) // it is optional
	if err := cmp.Or(c.RequireIn(request, "Disk", "provisioned_size", "format"), placeDisk(c, d, request)); err != nil {
		return nil, err
	}
	return d, cmp.Or(c.Need(model.CreateDisk, d.Domain),
		fault.When(d.Size <= 0, fault.Invalid("~ Disk's provisioned size has to be greater than 0.")),
		checkConfiguration(&d.DiskSettings, d.Domain), site.CheckSpace(c.Store, d.Domain, d.ActualSize()), access.CheckStorageQuota(c, d))
}

// allocate stores a disk and makes its volume. If that fails the disk disappears.
func allocate(c *rest.Call, d *model.Disk, then func()) {
	c.StartJob(d.Name)
	d.Added = time.Now()
	c.GrantCreator(model.IDs.DiskOperator, c.Disks.Add(d))
	if d.LUNID != "" {
		then()
		return
	}
	d.Status = model.Locked
	c.Later(func() {
		if c.Doomed {
			c.Alert(2022, d, "Add-Disk operation failed to complete for disk %s.")
			c.ForgetDisk(d)
			return
		}
		if d.Doubled {
			return
		}
		roundSize(d)
		d.Status = model.Ready
		c.Note(2021, d, "The disk '%s' was successfully added.")
		then()
	})
}

func mergeDisk(d *model.Disk, request *wire.Element) error {
	if err := rest.Merge(request, &d.Object, &d.DiskSettings); err != nil {
		return err
	}
	if request.Has("alias") {
		d.Name = request.Get("alias")
	}
	return nil
}

// roundSize is what the host makes of the size that was asked for.
func roundSize(d *model.Disk) {
	unit := int64(4096)
	if d.Domain.IsBlock() && d.Format == "raw" {
		unit = 128 * model.MiB
	}
	d.Size = (d.Size + unit - 1) / unit * unit
}

// lockDisk keeps a disk locked for one step. It ends ok, whether or not the change was made.
func lockDisk(c *rest.Call, d *model.Disk, refusal error, change func()) {
	d.Status, d.Busy = model.Locked, refusal
	c.Later(func() {
		if d.Status, d.Busy = model.Ready, nil; c.Doomed {
			c.Alert(89, d, "Failed to update disk %s.")
		} else {
			change()
		}
	})
}

// removeDisk does not spare a disk that a stopped VM has attached.
func removeDisk(c *rest.Call, d *model.Disk) error {
	var players []string
	if d.ContentType == "iso" {
		players = slices.Concat(
			model.NamesOf(c.VMs.Where(func(v *model.VM) bool { return v.Config.CDROM == d.ID || v.Run.CDROM == d.ID })),
			model.NamesOf(c.Templates.Where(func(t *model.Template) bool { return t.Config.CDROM == d.ID })))
	}
	if err := cmp.Or(d.Busy, fault.When(d.Status == model.Locked, fault.ErrRelatedBusy),
		fault.When(d.ContentType == "ovf_store",
			fault.Conflict("~ The operation can be performed only for OVF disks that are in ILLEGAL status.")),
		fault.When(d.OfTemplate(), fault.Invalid("~ A storage domain must be specified when deleting one of a template's disk's copies.")),
		fault.When(d.RunningVMs() != nil, fault.ErrVMNotDown),
		fault.When(len(players) > 0,
			fault.Conflict("~ The disk is an ISO disk attached as CDROM to the following VMs/Templates: %s.",
				strings.Join(players, ", "))),
	); err != nil {
		return err
	}
	c.StartJob(d.Name)
	DestroyDisk(c, d)
	return c.Complete()
}

// DestroyDisk leaves a disk that it cannot remove illegal.
func DestroyDisk(c *rest.Call, d *model.Disk) {
	if d.LUNID != "" {
		c.ForgetDisk(d)
		return
	}
	d.Status, d.Busy = model.Locked, nil
	c.Later(func() {
		if d.Status = model.Illegal; c.Doomed {
			c.Alert(172, d, "Disk %s could not be removed.")
		} else {
			c.ForgetDisk(d)
		}
	})
}
