package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/storage"
)

var errDeleteProtected = fault.Conflict("~ Delete protection is enabled. In order to delete, disable Delete protection first.")

func removeVM(c *rest.Call, v *model.VM) error {
	keepDisks, force, disks := c.Option("detach_only"), c.Option("force"), v.Disks()
	if err := cmp.Or(v.Busy,
		fault.When(v.Config.DeleteProtected, errDeleteProtected),
		fault.When(keepDisks && v.Template.ID != model.ZeroID, fault.Conflict("Cannot ^ with detaching disks, VM is based from template.")),
		fault.When(keepDisks && slices.ContainsFunc(disks, (*model.Disk).InSnapshot),
			fault.Conflict("Cannot ^ with detaching disks, snapshots exist.")),
		checkSnapshotsIdle(v),
		fault.When(v.Is(model.VMSuspended), fault.Conflict("Cannot remove VM that its state is not down.\n-Please stop the VM first.")),
		fault.When(!v.Is(model.VMDown, model.VMImageLocked), fault.Conflict("~ VM is running.")),
		fault.When(v.Pool != nil, fault.Conflict("~ VM is attached to a VM Pool.")),
		fault.When(!force, cmp.Or(storage.CheckUnlocked(disks...), fault.When(v.Is(model.VMImageLocked), errVMLocked))),
	); err != nil {
		return err
	}
	c.StartJob(v.Name)
	destroyVM(c, v, keepDisks)
	return c.Complete()
}

// destroyVM only detaches shareable disks.
func destroyVM(c *rest.Call, v *model.VM, keepDisks bool) {
	disks := v.Disks()
	forgetVM(c, v)
	c.Note(113, v, "VM %s was successfully removed.")
	for _, d := range disks {
		if !keepDisks && !d.Shareable {
			storage.DestroyDisk(c, d)
		}
	}
}

func forgetVM(c *rest.Call, v *model.VM) {
	for _, n := range v.NICs {
		forgetNIC(c, v, n)
	}
	for _, a := range v.Attachments {
		a.Detach()
	}
	leaveGroups(c.Store, v)
	for _, l := range c.Labels {
		l.VMs = pick.Without(l.VMs, v)
	}
	v.Transition++
	delete(c.VMs, v.ID)
	delete(c.Grants, v.ID)
}
