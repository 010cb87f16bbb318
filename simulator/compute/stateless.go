package compute

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// startStateless makes the snapshot and then calls run. The VM reads down meanwhile.
func startStateless(c *rest.Call, v *model.VM, run func() error) {
	c.Note(150, v, "Starting VM %s was initiated by "+c.User.Login()+".")
	turn(v, model.VMDown)
	s := takeSnapshot(v, model.StatelessSnapshot, "stateless snapshot", pick.All(v.Disks(), (*model.Disk).TakesSnapshots))
	workOnSnapshot(c, s, fault.ErrRelatedBusy, func() {
		if finishSnapshot(c, s); c.Doomed || run() != nil {
			c.Doomed = true
			c.Alert(70, v, "Failed to complete starting of VM %s.")
		}
	})
}

// dropLeftSnapshot is all that a start does when it finds the snapshot of an earlier run.
func dropLeftSnapshot(c *rest.Call, v *model.VM) {
	c.Alert(1001, v, "Failed to start VM %s, because exist snapshot for stateless state. Snapshot will be deleted.")
	turn(v, model.VMDown)
	undoRun(c, v, func() {})
}

// undoRun returns to the stateless snapshot, unless the VM's lock is held. It first detaches
// the disks that the snapshot lacks. One that is attached again before the next step is deleted.
func undoRun(c *rest.Call, v *model.VM, then func()) {
	s := v.StatelessSnapshot()
	if s == nil || v.Busy != nil {
		then()
		return
	}
	for _, a := range v.Attachments {
		if a.Disk.TakesSnapshots() && !s.Has(a.Disk) {
			a.Detach()
			c.Note(2018, v, "Disk "+rest.Verbatim(a.Disk.Name)+" was successfully detached from VM %s by SYSTEM.")
		}
	}
	c.Hold(v, fault.ErrRelatedBusy, func() {
		revert(c, s)
		active := model.NewActiveSnapshot(v, s.ID)
		active.Status, v.Snapshots = model.Locked, pick.Without(v.Snapshots, s)
		v.Snapshots[0] = active
		c.Later(func() {
			active.Status = model.Ready
			then()
		})
	})
}
