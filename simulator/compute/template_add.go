package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/storage"
	"terraform-provider-zvirt/simulator/wire"
)

var errTemplateUnfinished = fault.Conflict("~ Template ${TemplateName} is being created.")

func addTemplate(c *rest.Call) error {
	v, err := c.VMs.Referenced(c.Body.Find("vm"))
	if err := cmp.Or(c.Require("Template", "name", "vm.id|name"), err); err != nil {
		return err
	}
	source, disks := v.Config, pick.All(v.Disks(), (*model.Disk).TakesSnapshots)
	fromSnapshot := c.Body.Has("vm/snapshots/snapshot/@id")
	if fromSnapshot {
		s := model.ByID(v.Snapshots, c.Body.Get("vm/snapshots/snapshot/@id"))
		if s == nil {
			return fault.Invalid("~ VM's Snapshot does not exist.")
		}
		source, disks = s.Config, s.Disks()
	}
	source.LeaseDomainID, source.SoundCard, source.Initialization = "", false, withPassword(source.Initialization, "")
	settings, err := mergeSettings(c, v.Cluster, source)
	t := model.NewTemplate("", "", settings)
	t.Cluster, t.Sealed = v.Cluster, c.Option("seal")
	copies, copiesErr := planTemplateDisks(c, disks)
	if err := cmp.Or(c.Need(model.CreateTemplate, v.Cluster.DataCenter), err, rest.Merge(c.Body, &t.Object), joinVersions(c, t),
		checkFields(&t.Object, &settings), v.CheckLockShared(),
		fault.When(!v.Is(model.VMDown) && !fromSnapshot,
			fault.Conflict("~ VM is locked or still running, try again once VM is in the Down state.")),
		checkTemplate(c, t, t), storage.CheckUnlocked(disks...), copiesErr, access.CheckStorageQuota(c, copies...),
		fault.When(t.Sealed && settings.OS().Windows(), fault.Invalid("~ Sealing of Windows systems is currently not supported.")),
	); err != nil {
		return err
	}
	c.StartJob(t.Name)
	installTemplate(c, t, v, disks, copies)
	if len(copies) == 0 {
		return c.Created(t.Render(c.Caller))
	}
	finishTemplate(c, t, v, disks)
	return c.Created(t.Render(c.Caller))
}

// joinVersions makes t the next version of the base that the request names, under that one's name.
func joinVersions(c *rest.Call, t *model.Template) error {
	id := c.Body.Get("version/base_template/@id")
	if id == "" {
		if c.Body.Has("version") {
			return c.RequireIn(c.Body.Find("version"), "TemplateVersion", "base_template")
		}
		return nil
	}
	base := c.Templates[id]
	if base == nil {
		return fault.Invalid("~ The relevant Template doesn't exist.")
	}
	t.First, t.Name, t.VersionName = base, base.Name, c.Body.Get("version/version_name")
	t.Version = slices.MaxFunc(c.VersionsOf(base), byVersion).Version + 1
	return cmp.Or(
		fault.When(id == model.ZeroID, fault.Invalid("Blank template can't have sub-templates.")),
		fault.When(base.First != base, fault.Invalid("~ Only the first template version can be selected as the base template.")),
		fault.When(base.Status == model.Locked, fault.Conflict("~ Template %s is being created.", base.Name)),
	)
}

// planTemplateDisks skips overrides for unknown disks silently.
func planTemplateDisks(c *rest.Call, sources []*model.Disk) (copies []*model.Disk, err error) {
	for _, source := range sources {
		overrides := c.Body.All("vm/disk_attachments/disk_attachment")
		override := pick.First(overrides, func(a *wire.Element) bool { return a.Get("disk/@id") == source.ID })
		d, err := storage.PlanCopy(c, source, override.Find("disk"), true)
		if err != nil {
			return nil, err
		}
		copies = append(copies, d)
	}
	return copies, nil
}

func installTemplate(c *rest.Call, t *model.Template, v *model.VM, sources, copies []*model.Disk) {
	c.Templates.Add(t)
	for _, source := range v.NICs {
		n := model.NewNIC(&t.Machine)
		n.Name, n.NICSettings, n.MAC, n.Profile = source.Name, source.NICSettings, "", source.Profile
		t.NICs = append(t.NICs, n)
	}
	for i, d := range copies {
		model.Attach(&t.Machine, nil, c.Disks.Add(d), model.ByID(v.Attachments, sources[i].ID).AttachmentSettings)
	}
	c.GrantCreator(model.IDs.TemplateOwner, t)
	c.GrantCreator(model.IDs.TemplateUser, t)
}

func finishTemplate(c *rest.Call, t *model.Template, v *model.VM, sources []*model.Disk) {
	disks := slices.Concat(sources, t.Disks())
	model.SetDiskStatus(disks, model.Locked)
	if t.Status, t.Busy = model.Locked, errTemplateUnfinished; v.Is(model.VMDown) {
		v.Status = model.VMImageLocked
	}
	c.Hold(v, fault.ErrMakingTemplate, func() {
		model.SetDiskStatus(disks, model.Ready)
		if t.Status, t.Busy = model.Ready, nil; v.Is(model.VMImageLocked) {
			v.Status = model.VMDown
		}
		if c.Doomed {
			c.Alert(52, t, "Failed to complete creation of Template %s.")
			forgetTemplate(c.Store, t)
		}
	})
}
