package engine

// A stateless VM runs on a snapshot, to which the engine returns once the VM is down.

func (v *vm) statelessSnapshot() *snapshot {
	return first(v.snapshots, func(s *snapshot) bool { return s.Type == statelessSnapshot })
}

// startStateless makes the snapshot and then calls run. The VM reads down meanwhile.
func (c *call) startStateless(v *vm, run func() error) {
	c.note(150, v, "Starting VM %s was initiated by "+c.user.login()+".")
	v.turn(down)
	s := v.takeSnapshot(statelessSnapshot, "stateless snapshot", filter(v.disks(), (*disk).takesSnapshots))
	c.workOnSnapshot(s, errRelatedBusy, func() {
		if c.finishSnapshot(s); c.doomed || run() != nil {
			c.doomed = true
			c.alert(70, v, "Failed to complete starting of VM %s.")
		}
	})
}

// dropLeftSnapshot is all that a start does when it finds the snapshot of an earlier run.
func (c *call) dropLeftSnapshot(v *vm) {
	c.alert(1001, v, "Failed to start VM %s, because exist snapshot for stateless state. Snapshot will be deleted.")
	v.turn(down)
	c.undoRun(v, func() {})
}

// undoRun returns to the stateless snapshot, unless the VM's lock is held. It first detaches
// the disks that the snapshot lacks. One that is attached again before the next step is deleted.
func (c *call) undoRun(v *vm, then func()) {
	s := v.statelessSnapshot()
	if s == nil || v.busy != nil {
		then()
		return
	}
	for _, a := range v.attachments {
		if a.disk.takesSnapshots() && !s.has(a.disk) {
			a.unlink()
			c.note(2018, v, "Disk "+verbatim(a.disk.Name)+" was successfully detached from VM %s by SYSTEM.")
		}
	}
	c.hold(v, errRelatedBusy, func() {
		c.revert(s)
		active := newActiveSnapshot(v, s.id)
		active.Status, v.snapshots = locked, without(v.snapshots, s)
		v.snapshots[0] = active
		c.later(func() {
			active.Status = ready
			then()
		})
	})
}
