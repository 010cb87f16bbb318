package compute

import (
	"cmp"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/storage"
	"terraform-provider-zvirt/simulator/wire"
)

// copyVM makes a VM from a snapshot. It ignores the id and the aliases that the request chooses.
func copyVM(c *rest.Call) error {
	cl, err := referencedCluster(c)
	if err := cmp.Or(c.Require("Vm", "name", "cluster.id|name"), err); err != nil {
		return err
	}
	id := c.Body.Get("snapshots/snapshot/@id")
	source := pick.First(c.VMs.All(), func(v *model.VM) bool { return model.ByID(v.Snapshots, id) != nil })
	if source == nil {
		return fault.EntityNotFound("GetVmConfigurationBySnapshot")
	}
	s := model.ByID(source.Snapshots, id)
	v := model.NewVM("", "", c.Templates[model.ZeroID], cl)
	v.Original, v.Description, v.Comment = source.Original, s.Named.Description, s.Named.Comment
	settings, settingsErr := mergeSettings(c, cl, s.Config)
	if err := cmp.Or(c.Need(model.CreateVM, cl, source), rest.Merge(c.Body, &v.Object), settingsErr, checkSnapshotFree(s)); err != nil {
		return err
	}
	disks, err := planSnapshotCopies(c, s, v.Name)
	if err := cmp.Or(checkFields(&v.Object, &settings), err, checkVM(c, v, v.Name, &settings),
		access.CheckStorageQuota(c, disks...)); err != nil {
		return err
	}
	v.Config = settings
	c.StartJob(v.Name)
	c.GrantCreator(model.IDs.UserVMManager, c.VMs.Add(v))
	for _, n := range s.NICs {
		copyNICs(c, v, &n)
	}
	for i, d := range disks {
		installDisk(c, v, d, s.Images[i].Attachment)
	}
	workOnSnapshot(c, s, fault.ErrSnapshotBusy, func() {})
	finishCreating(c, v)
	return c.Accepted(v.Render(c.Caller))
}

// planSnapshotCopies ignores an override that lacks the image's id.
func planSnapshotCopies(c *rest.Call, s *model.Snapshot, vmName string) (copies []*model.Disk, err error) {
	for _, image := range s.Images {
		override := pick.First(c.Body.All("disk_attachments/disk_attachment"), func(a *wire.Element) bool {
			return a.Get("disk/@id") == image.Disk.ID && a.Get("disk/image_id") == image.Disk.ImageID
		})
		if override != nil && !override.Has("disk/format") { // no contract case sends this: the engine then stalls for five minutes
			return nil, fault.Invalid("Database error.")
		}
		saved := *image.Disk
		saved.DiskSettings = image.Settings
		d, err := storage.PlanCopy(c, &saved, override.Find("disk"), true)
		if err != nil {
			return nil, err
		}
		d.Name = saved.Name + "_" + vmName
		copies = append(copies, d)
	}
	return copies, nil
}
