package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
)

// restoreSnapshot drops newer snapshots. A request that lists disks keeps those that it names by their present images.
func restoreSnapshot(c *rest.Call, v *model.VM, s *model.Snapshot) error {
	if err := cmp.Or(checkSnapshotFree(s), fault.When(!v.Is(model.VMDown), fault.ErrVMNotDown)); err != nil {
		return err
	}
	var kept []*model.Disk
	for _, listed := range c.Body.All("disks/disk") {
		if d := c.Disks[listed.ID]; d == nil || d.ImageID != listed.Get("image_id") {
			return fault.EntityNotFound("GetDiskImageByDiskAndImageIds: disk id=" + listed.ID + ", image_id=" + listed.Get("image_id"))
		}
		kept = append(kept, c.Disks[listed.ID])
	}
	later := v.Snapshots[slices.Index(v.Snapshots, s)+1:]
	erasesTwice := slices.ContainsFunc(v.Disks(), func(d *model.Disk) bool {
		return !s.Has(d) && !slices.Contains(kept, d) && slices.ContainsFunc(later, func(l *model.Snapshot) bool { return l.Has(d) })
	})
	c.StartJob(v.Name)
	workOnSnapshot(c, s, fault.ErrSnapshotBusy, func() {
		if c.Doomed {
			return
		}
		revert(c, s, kept...)
		if erasesTwice { // the engine trips over the second deletion, and never finishes
			v.Status, v.Snapshots[0] = model.VMImageLocked, model.NewActiveSnapshot(v, "")
			return
		}
		finishSnapshot(c, s)
		v.Snapshots = v.Snapshots[:slices.Index(v.Snapshots, s)+1]
		v.Snapshots[0] = model.NewActiveSnapshot(v, "")
	})
	return c.Complete()
}

// revert makes a VM what it was at a snapshot, but for its initialization and its CD.
// It deletes the disks that were attached since, other than those kept.
func revert(c *rest.Call, s *model.Snapshot, kept ...*model.Disk) {
	v, restored := s.VM, s.Config
	restored.Initialization, restored.CDROM = v.Config.Initialization, v.Config.CDROM
	v.Object, v.Config, v.Payload = s.Named, restored, nil
	revertNICs(c, s)
	for _, d := range v.Disks() {
		if d.TakesSnapshots() && !s.Has(d) && !slices.Contains(kept, d) {
			c.ForgetDisk(d)
		}
	}
	for _, i := range s.Images {
		i.Disk.Object, i.Disk.DiskSettings = i.Named, i.Settings
		model.ByID(v.Attachments, i.Disk.ID).AttachmentSettings = i.Attachment
	}
}

func revertNICs(c *rest.Call, s *model.Snapshot) {
	v := s.VM
	for _, n := range v.NICs {
		network.ReleasePort(c, v, n) // also of a NIC that comes back with the same id
		delete(c.MACs, n.MAC)
	}
	v.NICs = nil
	for _, n := range s.NICs {
		if n.Profile != nil {
			n.Profile = c.VNICProfiles[n.Profile.ID] // it may be gone
		}
		if c.MACs[n.MAC] != nil {
			n.MAC = c.FreeMAC()
		}
		n.OutOfSync, c.MACs[n.MAC] = false, v
		v.NICs = append(v.NICs, &n)
	}
}
