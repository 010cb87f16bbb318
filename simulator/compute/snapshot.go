package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/storage"
	"terraform-provider-zvirt/simulator/wire"
)

func errNoSuchSnapshot(id string) error {
	return fault.EntityNotFound("GetSnapshotBySnapshotId: snapshot id=" + id)
}

func snapshotsOf(v *model.VM) []*model.Snapshot { return v.Snapshots }

// checkSnapshotsIdle refuses what must wait for a snapshot even when the VM's lock is free.
func checkSnapshotsIdle(v *model.VM) error {
	locked := func(s *model.Snapshot) bool { return s.Status == model.Locked }
	return fault.When(slices.ContainsFunc(v.Snapshots, locked), fault.ErrSnapshotBusy)
}

func listSnapshotDisks(c *rest.Call, _ *model.VM, s *model.Snapshot) error {
	return rest.ShowEach(c, "disks", s.Images, func(i model.SnapshotImage) *wire.Element {
		return i.Disk.Render(c.Caller).Fill(&i.Settings).Remove("actions", "link", "disk_profile", "quota").
			Add(s.Ref("snapshot"))
	})
}

// takeSnapshot gives the new snapshot the id of the active one, which gets another.
func takeSnapshot(v *model.VM, kind, description string, disks []*model.Disk) *model.Snapshot {
	s := model.NewSnapshot(v, v.Snapshots[0].ID, kind, description)
	s.Named, s.Config = objectThroughOVF(v.Object), settingsThroughOVF(v.Config, "")
	for _, n := range v.NICs {
		s.NICs = append(s.NICs, *n)
	}
	for _, d := range disks {
		s.Images = append(s.Images, model.SnapshotImage{
			Disk: d, Named: d.Object, Settings: d.DiskSettings, Attachment: model.ByID(v.Attachments, d.ID).AttachmentSettings,
		})
	}
	v.Snapshots = append(v.Snapshots, s)
	v.Snapshots[0] = model.NewActiveSnapshot(v, "")
	return s
}

// finishSnapshot ends the making of s. If that has failed, its id is the active snapshot's again.
func finishSnapshot(c *rest.Call, s *model.Snapshot) {
	if c.Doomed {
		s.VM.Snapshots = pick.Without(s.VM.Snapshots, s)
		s.VM.Snapshots[0] = model.NewActiveSnapshot(s.VM, s.ID)
		return
	}
	for _, d := range s.Disks() {
		d.Format, d.Sparse = "cow", true
	}
}

func addSnapshot(c *rest.Call, v *model.VM) error {
	options := struct {
		Memory bool `api:"persist_memorystate"`
	}{true}
	disks := pick.All(v.Disks(), func(d *model.Disk) bool {
		names := func(a *wire.Element) bool { return a.Get("disk/@id") == d.ID }
		listed := slices.ContainsFunc(c.Body.All("disk_attachments/disk_attachment"), names)
		return d.TakesSnapshots() && (listed || !c.Body.Has("disk_attachments"))
	})
	err := rest.Merge(c.Body, &options)
	withMemory := options.Memory && !v.Is(model.VMDown)
	if err := cmp.Or(c.Mandatory("snapshot", "description"), err, v.Busy, checkSnapshotsIdle(v),
		v.NeedStatus(model.VMDown, model.VMUp, model.VMPaused, model.VMPoweringUp),
		fault.When(v.StatelessSnapshot() != nil, fault.ErrRunsStateless),
		storage.CheckUnlocked(disks...), fault.When(withMemory && v.Config.TPM, fault.Conflict("~ VM has a TPM device attached.")),
	); err != nil {
		return err
	}
	s := takeSnapshot(v, model.RegularSnapshot, c.Body.Get("description"), disks)
	s.Memory = withMemory
	title, live := "'"+rest.Verbatim(s.Description)+"'", !v.Is(model.VMDown)
	c.Doomed = c.Doomed || live && c.Guest(v).RefusesSnapshots
	c.StartJob(v.Name)
	c.Note(45, v, "Snapshot "+title+" creation for VM '%s' was initiated by "+c.User.Login()+".")
	workOnSnapshot(c, s, fault.Conflict("~ Snapshot is currently being created for VM %s.", v.Name), func() {
		if finishSnapshot(c, s); !c.Doomed {
			c.Note(68, v, "Snapshot "+title+" creation for VM '%s' has been completed.")
			return
		}
		if live {
			c.Warn(170, v, "Failed to create live snapshot "+title+" for VM '%s' due to: Live snapshot failed.")
		}
		c.Alert(69, v, "Failed to complete snapshot "+title+" creation for VM '%s'.")
	})
	return c.Created(s.Render(c.Caller))
}

// workOnSnapshot locks a snapshot, its disks and its VM for one step.
func workOnSnapshot(c *rest.Call, s *model.Snapshot, refusal error, finish func()) {
	s.Status = model.Locked
	model.SetDiskStatus(s.Disks(), model.Locked)
	c.Hold(s.VM, refusal, func() {
		s.Status = model.Ready
		model.SetDiskStatus(s.Disks(), model.Ready)
		finish()
	})
}

func checkSnapshotFree(s *model.Snapshot) error {
	return cmp.Or(s.VM.Busy, checkSnapshotsIdle(s.VM),
		fault.When(s.Type != model.RegularSnapshot, fault.Conflict("~ The operation is only allowed for regular snapshots.")),
		storage.CheckUnlocked(s.Disks()...))
}

func removeSnapshot(c *rest.Call, v *model.VM, s *model.Snapshot) error {
	if err := cmp.Or(
		checkSnapshotFree(s),
		v.NeedStatus(model.VMDown, model.VMUp, model.VMPoweringUp, model.VMPaused, model.VMRebooting),
	); err != nil {
		return err
	}
	c.StartJob(v.Name)
	workOnSnapshot(c, s, fault.ErrSnapshotBusy, func() {
		if c.Doomed {
			c.Alert(357, v, "Failed to delete a snapshot of VM %s.")
		} else {
			mergeSnapshot(v, s)
		}
	})
	return c.Complete()
}

// mergeSnapshot drops s. The layer above each of its images is merged into that image, and so takes its format.
func mergeSnapshot(v *model.VM, s *model.Snapshot) {
	newer := v.Snapshots[slices.Index(v.Snapshots, s)+1:]
	for _, merged := range s.Images {
		above := &merged.Disk.DiskSettings
		if next := pick.First(newer, func(s *model.Snapshot) bool { return s.Has(merged.Disk) }); next != nil {
			above = &next.Images[slices.Index(next.Disks(), merged.Disk)].Settings
		}
		above.Format, above.Sparse = merged.Settings.Format, merged.Settings.Sparse
	}
	v.Snapshots = pick.Without(v.Snapshots, s)
}
