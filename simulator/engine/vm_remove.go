package engine

import (
	"cmp"
	"slices"
)

func (c *call) removeVM(v *vm) error {
	keepDisks, force, disks := c.option("detach_only"), c.option("force"), v.disks()
	if err := cmp.Or(v.busy,
		when(v.config.DeleteProtected, errDeleteProtected),
		when(keepDisks && v.template.id != zeroID, conflict("Cannot ^ with detaching disks, VM is based from template.")),
		when(keepDisks && slices.ContainsFunc(disks, (*disk).inSnapshot), conflict("Cannot ^ with detaching disks, snapshots exist.")),
		v.checkSnapshotsIdle(),
		when(v.is(suspended), conflict("Cannot remove VM that its state is not down.\n-Please stop the VM first.")),
		when(!v.is(down, imageLocked), conflict("~ VM is running.")),
		when(!force, cmp.Or(checkUnlocked(disks...), when(v.is(imageLocked), errVMLocked))),
	); err != nil {
		return err
	}
	c.startJob(v.Name)
	c.forgetVM(v)
	c.note(113, v, "VM %s was successfully removed.")
	for _, d := range disks {
		if !keepDisks && !d.Shareable {
			c.destroyDisk(d)
		}
	}
	return c.complete()
}

func (c *call) forgetVM(v *vm) {
	for _, n := range v.nics {
		c.forgetNIC(v, n)
	}
	for _, a := range v.attachments {
		a.unlink()
	}
	c.leaveGroups(v)
	v.transition++
	delete(c.vms, v.id)
	delete(c.grants, v.id)
}
