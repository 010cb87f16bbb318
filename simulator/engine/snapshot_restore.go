package engine

import (
	"cmp"
	"slices"
)

// restoreSnapshot drops newer snapshots.
func (c *call) restoreSnapshot(v *vm, s *snapshot) error {
	if err := cmp.Or(s.checkIdle(), when(!v.is(down), errVMNotDown)); err != nil {
		return err
	}
	c.startJob(v.Name)
	c.workOnSnapshot(s, errSnapshotBusy, func() {
		if c.doomed {
			return
		}
		c.revert(s)
		c.finishSnapshot(s)
		v.snapshots = v.snapshots[:slices.Index(v.snapshots, s)+1]
		v.snapshots[0] = newActiveSnapshot(v, "")
	})
	return c.complete()
}

// revert makes a VM what it was at a snapshot, but for its initialization and its CD.
// It deletes the disks that were attached since.
func (c *call) revert(s *snapshot) {
	v, restored := s.vm, s.config
	restored.Initialization, restored.CDROM = v.config.Initialization, v.config.CDROM
	v.object, v.config, v.payload = s.named, restored, nil
	c.revertNICs(s)
	for _, d := range v.disks() {
		if d.takesSnapshots() && !s.has(d) {
			c.forgetDisk(d)
		}
	}
	for _, i := range s.images {
		i.disk.object, i.disk.DiskSettings = i.named, i.settings
		byID(v.attachments, i.disk.id).AttachmentSettings = i.attachment
	}
}

func (c *call) revertNICs(s *snapshot) {
	v := s.vm
	for _, n := range v.nics {
		if !slices.ContainsFunc(s.nics, func(kept nic) bool { return kept.id == n.id }) {
			c.releasePort(v, n)
		}
		delete(c.macs, n.MAC)
	}
	v.nics = nil
	for _, n := range s.nics {
		if n.profile != nil {
			n.profile = c.vnicProfiles[n.profile.id] // it may be gone
		}
		if c.macs[n.MAC] != nil {
			n.MAC = c.freeMAC()
		}
		n.outOfSync, c.macs[n.MAC] = false, v
		v.nics = append(v.nics, &n)
	}
}
